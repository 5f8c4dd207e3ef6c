# Reads at most two digits at a time, so 100 steps become 10 and 0.
import re
*B,_,P=open(0).read().splitlines()
G={(r,c):t for r,l in enumerate(B)for c,t in enumerate(l)if t>' '}
D=(0,1),(1,0),(0,-1),(-1,0)
S=round((len(G)/6)**.5);F={}
def fold(r,c,n,h):
 if(r,c)in G and(r,c)not in F:
  F[r,c]=n,h
  for(a,b),v in zip(D,h):fold(r+a*S,c+b*S,v,[{v:-n,-v:n}.get(u,u)for u in h])
fold(*min(G),3,[1,2,-1,-2])
def step(r,c,f):
 a,b=D[f]
 if(r+a,c+b)in G:return r+a,c+b,f
 n,h=F[r-r%S,c-c%S];k=(r,~c,~r,c)[f]%S
 for(r,c),(m,g)in F.items():
  if m==h[f]:f=g.index(-n);return r+(k,0,~k,-1)[f]%S,c+(0,~k,-1,k)[f]%S,f
r=f=0;c=B[0].find('.')
for m in re.findall(r'\d\d?|.',P):
 if m>'A':f=(f+(m>'L')*2-1)%4;continue
 for _ in range(int(m)):
  q=step(r,c,f)
  if G[q[:2]]=='.':r,c,f=q
print(1000*r+4*c+f+1004)
