*b,P=open(0)
n=int((len(''.join(''.join(b).split()))/6)**.5)
C={}
def F(x,y,u,v,m):
 if'!'<b[y][x:]!=(o:=m*n-(u+v)*~-n)not in C:
  for i in range(n*n):C[o+i%n*2*u+i//n*2*v]=b[Y:=y+i//n][X:=x+i%n]<'.',Y*1000+X*4+1004,u,v,m
  F(x+n,y,-m,v,u);x and F(x-n,y,m,v,-u);F(x,y+n,u,-m,v);y and F(x,y-n,u,m,-v)
F(b[0].count(' '),0,1,999,9**6)
p=min(C,key=C.get)
*_,r,a,m=C[p];a=-a
for t in P.replace('L','R0'*3).split('R'):
 a,r=r,-a
 for _ in' '*int(t):
  q=(p+2*a,a,m)if p+2*a in C else(p+a-m,-m,a)
  if C[q[0]][0]<1:p,a,m=q
_,k,u,v,_=C[p]
print(k+[u,v,-u,-v].index(a))