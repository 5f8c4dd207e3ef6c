x=y=h=2;s={4}
for d in range(1,int(input())+1):
 if{d}<s:x,y=l
 s|={*range(d*d,d>1and 2001,d)};h+=d>1.617**h/9.35;l=round(d**.5%1and(d==3)+x-d%2%~-x or(2*d)**.5+3),~-[y-~d//2,y|3&6>>y][d%2]%h
print(*l)