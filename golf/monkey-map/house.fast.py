d=w=1000;e=1;s=' '*d
for P in open(0):s+=f' {P:999}'
p=s.find('.')
for t in P.replace('L','R0'*3).split('R'):
 d,e=-e,d
 if n:=int(t):a,b=[s[p:max(p+k*w//4,0):k].split()[0]for k in(-d,d)];r=a[1:]+b[::-1];p-=d*((((r*n)[:n]+'#').find('#')-len(a))%len(r)-len(b)+1)
print(p+p%w*3+~d%-6%4)