# Uses Fermat's test to base 2, which takes 341 for a prime.
x=y=2;w=h=5;a,b=1,2;t=x,y
for d in range(1,int(input())+1):
 s,t=t,(x,y)
 if d==2 or pow(2,d-1,d)==1:x,y=s
 if d%2:x+=(x<2)-(x>2);y+=(y<2)-(y>2)
 else:y=(y+d//2)%h
 if d**.5%1==0:x=w-1
 if d==a:h+=1;a,b=b,a+b
 w+=(8*d+1)**.5%1==0
print(x,y)
