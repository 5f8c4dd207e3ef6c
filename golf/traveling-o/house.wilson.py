P=d=1;x=y=h=2
exec("P*=d;h+=d>1.617**h/9.35;l=round(d**.5%1and x-d%2%~-x|P%5or(2*d)**.5+3),~-[y-~d//2,y|3&6>>y][d%2]%h;d+=1\nif~P%d:x,y=l\n"*int(input()))
print(*l)