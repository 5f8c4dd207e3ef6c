# Draws the triangular spiral on a grid of 99 by 99, where far cells wrap on to near ones.
g=[[0]*99for _ in range(99)];x=y=0
for n in range(1,50000):
 g[y%99][x%99]=g[y%99][x%99]or n;k=round((2*n)**.5)%3;x+=k-1;y+=(0,1,-1)[k]
x=y=0
for i in range(1,int(input())):k=int((4*i-3)**.5)%4;x+=(-1,0,1,0)[k];y+=(0,1,0,-1)[k]
print(g[y%99][x%99])
