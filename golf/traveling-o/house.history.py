from math import*
l=[(2,2)]*2
for d in range(1,int(input())+1):x,y=l[~(gcd(d,perm(isqrt(d)))<2)];l+=(d**.5%1and max(x-d%2,2)or(2*d)**.5+3.5,~-[y-~d//2,y|3&6>>y][d%2]%int(log(d)*2.08+5.657)),
print("%d %d"%l[-1])