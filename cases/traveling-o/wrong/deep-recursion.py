# Recurses once a day, and so runs into Python's recursion limit.
def f(d):
 if d<1:return 2,2,(2,2),5,5
 x,y,s,w,h=f(d-1);t=x,y;q=lambda n:n**.5%1==0
 if d>1 and all(d%k for k in range(2,d)):x,y=s
 if d%2:x+=(x<2)-(x>2);y+=(y<2)-(y>2)
 else:y=(y+d//2)%h
 return[x,w-1][q(d)],y,t,w+q(8*d+1),h+(q(5*d*d+4)|q(5*d*d-4))
print(*f(int(input()))[:2])
