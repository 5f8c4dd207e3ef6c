w=1000;s=' '*w;E={};D=1,w,-1,-w;f=3
for P in open(0):s+=f' {P:999}'
def F(c,f,a,x,y):
 if s<s[c]!=(a,x)not in E:f%=4;E[a,x]=[(q:=c+i*D[f-3],f)for i in range(int((len(''.join(s.split()[:-1]))/6)**.5))];F(q,f+1,a^x,y,x);F(q+D[f],f+2,a^x,x,7^x^y)
F(s.find(s.split()[0]),3,0,1,2)
G={u:v for a,x in E for u,v in zip(E[a,x],E[a^x,x][::-1])}
p=s.find('.')
for t in P.replace('L','R0'*3).split('R'):
 f=-~f%4
 for _ in' '*int(t):
  q,g=G.get((p,f))or(p+D[f],f^2)
  if'.'>s[q]:break
  p=q;f=g^2
print(p+p%w*3+f)