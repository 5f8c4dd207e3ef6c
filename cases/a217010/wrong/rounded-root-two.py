# Finds the leg from the square root of 2, rounded to 1.414, and so turns late.
z=0
for i in range(1,int(input())):z+=(-1,1j,1,-1j)[int((4*i-3)**.5)%4]
for n in range(1,50000):
 if z==0:break
 z-=(-1,1j,1-1j)[round(1.414*n**.5)%3]
print(n)
