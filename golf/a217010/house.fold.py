z=n=int(input())
while n+z:d=z-1-n*min(n,2*n-2)//4;n-=1;z+=d>0and(n>>9^298|n%2)*d%89103-d
print(z)