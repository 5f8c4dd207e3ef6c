# Starts from a = 1, which leaves nothing for n = 0.
f=lambda n,a=1:(b:=pow(n-pow(a,2),.5))%1and f(n,a+1)or(a,b)
