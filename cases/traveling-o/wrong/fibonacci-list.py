# Lists the Fibonacci numbers only up to 987.
x=y=2;w=h=5;t=x,y
for d in range(1,int(input())+1):
 s,t=t,(x,y)
 if d>1 and all(d%k for k in range(2,d)):x,y=s
 if d%2:x+=(x<2)-(x>2);y+=(y<2)-(y>2)
 else:y=(y+d//2)%h
 if d**.5%1==0:x=w-1
 h+=d in(1,2,3,5,8,13,21,34,55,89,144,233,377,610,987)
 w+=(8*d+1)**.5%1==0
print(x,y)
