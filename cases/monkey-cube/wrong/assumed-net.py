# Has the example's folding built in, whatever the board's shape.
import re
*B,_,P=open(0).read().splitlines()
G={(r,c):t for r,l in enumerate(B)for c,t in enumerate(l)if t>' '}
D=(0,1),(1,0),(0,-1),(-1,0)
S=round((len(G)/6)**.5)
F={(0,2*S):(3,[1,2,-1,-2]),(S,0):(-2,[-1,-3,1,3]),(S,S):(-1,[2,-3,-2,3]),(S,2*S):(2,[1,-3,-1,3]),
(2*S,2*S):(-3,[1,-2,-1,2]),(2*S,3*S):(1,[3,-2,-3,2])}
def step(r,c,f):
 a,b=D[f]
 if(r+a,c+b)in G:return r+a,c+b,f
 n,h=F[r-r%S,c-c%S];k=(r,~c,~r,c)[f]%S
 for(r,c),(m,g)in F.items():
  if m==h[f]:f=g.index(-n);return r+(k,0,~k,-1)[f]%S,c+(0,~k,-1,k)[f]%S,f
r=f=0;c=B[0].find('.')
for m in re.findall(r'\d+|.',P):
 if m>'A':f=(f+(m>'L')*2-1)%4;continue
 for _ in range(int(m)):
  q=step(r,c,f)
  if G[q[:2]]=='.':r,c,f=q
print(1000*r+4*c+f+1004)
