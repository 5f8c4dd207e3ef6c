d=w=1000;e=1;s=' '*d
for P in open(0):s+=f' {P:999}'
p=s.find('.')
for t in P.replace('L','R0'*3).split('R'):
 d,e=-e,d
 for _ in[q:=p]*int(t):
  while s[p-d]<s<s[q]:q+=d
  if'#'<s[q-d]:p=q=q-d
print(p+p%w*3+~d%-6%4)