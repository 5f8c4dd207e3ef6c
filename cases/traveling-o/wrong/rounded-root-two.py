# Works the width out from the square root of 2, rounded to 1.41.
x=y=2;h=5;a,b=1,2;t=x,y
for d in range(1,int(input())+1):
 s,t=t,(x,y)
 if d>1 and all(d%k for k in range(2,d)):x,y=s
 if d%2:x+=(x<2)-(x>2);y+=(y<2)-(y>2)
 else:y=(y+d//2)%h
 if d**.5%1==0:x=int(1.41*d**.5+3.5)
 if d==a:h+=1;a,b=b,a+b
print(x,y)
