w=1000;s=' '*w;G={};S=[];D=1,w,-1,-w;a=f=3
for P in open(0):s+=f' {P:999}'
p=s.find(s.split()[0])
for _ in s[:2*w]:
 if s<s[p+D[f]]:p+=D[f];f-=2
 elif S*(a>2):h,a=S.pop();G[h]=p,f;G[p,f]=h
 else:S+=((p,f),a),;a=0
 f=-~f%4;a+=1
p=s.find('.');f=3
for t in P.replace('L','R0'*3).split('R'):
 f=-~f%4
 for _ in' '*int(t):
  q,g=G.get((p,f))or(p+D[f],f^2)
  if'#'<s[q]:p=q;f=g^2
print(p+p%w*3+f)