# Starts on the first tile of the top row, even when that is a wall.
import re
*B,_,P=open(0).read().splitlines()
G={(r,c):t for r,l in enumerate(B)for c,t in enumerate(l)if t>' '}
D=(0,1),(1,0),(0,-1),(-1,0)
def step(r,c,f):
 a,b=D[f]
 if(r+a,c+b)in G:return r+a,c+b,f
 while(r-a,c-b)in G:r-=a;c-=b
 return r,c,f
r=f=0;c=min(G)[1]
for m in re.findall(r'\d+|.',P):
 if m>'A':f=(f+(m>'L')*2-1)%4;continue
 for _ in range(int(m)):
  q=step(r,c,f)
  if G[q[:2]]=='.':r,c,f=q
print(1000*r+4*c+f+1004)
