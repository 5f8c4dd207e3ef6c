*b,P=open(0)
h=len(b)
x=b[0].find('.')
y=d=0;e=-1
for t in P.replace('L','R0'*3).split('R'):
 d,e=-e,d;X=x;Y=y;n=int(t)
 while n:
  X=(X+d)%(3*h);Y=(Y+e)%h;c=b[Y][X:X+1];n*=c!='#'
  if'#'<c:x=X;y=Y;n-=1
print(y*1000+x*4+1004+(e%4or 1-d))