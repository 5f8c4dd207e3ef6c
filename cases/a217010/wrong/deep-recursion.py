# Recurses once a cell, and so runs into Python's recursion limit.
s=lambda i:i and s(i-1)+(-1,1j,1,-1j)[int((4*i-3)**.5)%4]
t=lambda z,n:t(z-(-1,1j,1-1j)[round((2*n)**.5)%3],n+1)if z else n
print(t(s(int(input())-1),1))
