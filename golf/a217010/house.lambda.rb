->z{n=z
0<(d=z-1-n*[n,2*n-=1].min/4)&&z-=d-d*(n>>9^298|n%2)%89103while-z<n
z}