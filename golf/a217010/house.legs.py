n=int(input());z=0
while n:=n-1:z+=152**~int(n**.5//-.5*1.5)
while z>0:n+=1;z=z*-152%22953-n
print(n*-~n//2-~z)