R={};y=f=p=0;w=1000
for P in open(0):
 x=y=y+w
 for c in P:
  x+=1;q=x*(c=='.');p=p or q
  for k in(y,x%w)*(c in'.#'):R[k]=R.get(k,[])+[q]
for t in P.replace('L','R0'*3).split('R'):r=R[[p-p%w,p%w][f%2]][::1-(f&2)];n=int(t);r=(r*(n//len(r)+2))[r.index(p):][:n+1]+[0];p=r[r.index(0)-1];f+=1
print(p+p%w*3+~-f%4)