*s,=t=[0]
for k in range(300):s+=k//2*[1j**(k%4)];t+=k*[(-1j,1,1j-1)[k%3]]
z=sum(s[:int(input())]);k=1
while z:z+=t[k];k+=1
print(k)