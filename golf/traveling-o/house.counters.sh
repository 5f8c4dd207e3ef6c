read n
p='++k*k>d||d%k&&p'
for((y=2,h=5;k=d++<n;d>f?f=f*55/34+1,h++:0)){((p||(x=a,y=b),a=~s*~s-d?x?x-d%2%~-x:d:(s++*41+142)/29,b=d%2?y>2?y-1:2-!y:(y+d/2)%h))}
echo $a $b