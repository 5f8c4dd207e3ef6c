# Wraps a face at a time, with the example's side of 4 or the puzzle's 50.
import re
*B,_,P=open(0).read().splitlines()
G={(r,c):t for r,l in enumerate(B)for c,t in enumerate(l)if t>' '}
D=(0,1),(1,0),(0,-1),(-1,0)
def step(r,c,f):
 a,b=D[f]
 if(r+a,c+b)in G:return r+a,c+b,f
 S=[4,50][len(B)>99];r+=a;c+=b
 while(r-a*S,c-b*S)in G:r-=a*S;c-=b*S
 return r,c,f
r=f=0;c=B[0].find('.')
for m in re.findall(r'\d+|.',P):
 if m>'A':f=(f+(m>'L')*2-1)%4;continue
 for _ in range(int(m)):
  q=step(r,c,f)
  if G[q[:2]]=='.':r,c,f=q
print(1000*r+4*c+f+1004)
