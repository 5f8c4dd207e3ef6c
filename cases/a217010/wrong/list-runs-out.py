# Lays only 200 legs of the triangular spiral, too few for the far corners.
z=0
for i in range(1,int(input())):z+=(-1,1j,1,-1j)[int((4*i-3)**.5)%4]
t=[0]
for k in range(1,201):t+=[t[-1]+(-1,1j,1-1j)[k%3]*-~j for j in range(k)]
print(t.index(z)+1)
