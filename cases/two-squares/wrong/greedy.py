# Takes the largest square that fits, and hopes that the rest is a square.
lambda n:(a:=int(pow(n,.5)),int(pow(n-pow(a,2),.5)))
