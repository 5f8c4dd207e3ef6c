w=1000;M=w*w+1;s=' '*w
for r in open(0):s+=f' {r:999}'
f=lambda v,k=0:s<s[(q:=v+w**(7-v%4))%M]and q+M or k*v or f(f(f(v-M)),1)-M
v=s.find('.')*w**4
for t in r.replace('L','R0'*3).split('R'):q=v;exec("'#'<s[(q:=f(v:=q-M))%M]>r"*-~int(t))
print(v%M+v%M%w*3+~v%4)