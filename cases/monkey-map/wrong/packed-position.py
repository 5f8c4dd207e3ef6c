# Packs a position as 128 * row + column, so a wide row runs into the next.
import re
*B,_,P=open(0).read().splitlines()
G={r*128+c:t for r,l in enumerate(B)for c,t in enumerate(l)if t>' '}
f=0;p=B[0].find('.')
for m in re.findall(r'\d+|.',P):
 if m>'A':f=(f+(m>'L')*2-1)%4;continue
 d=(1,128,-1,-128)[f]
 for _ in range(int(m)):
  q=p+d
  if q not in G:
   q=p
   while q-d in G:q-=d
  if G[q]=='.':p=q
print(p//128*1000+p%128*4+f+1004)
