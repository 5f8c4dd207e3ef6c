// Keeps y in a byte, which overflows before it is wrapped at the height.
#include <stdio.h>
unsigned char x=2,y=2,p,q,P,Q;int n,d,k,w=5,h=5,a=1,b=2,r=1,t=1;
int main(){for(scanf("%d",&n);d++<n;p=P,q=Q){P=x;Q=y;for(k=2;k<d&&d%k;)k++;
if(k==d)x=p,y=q;if(d%2)x+=(x<2)-(x>2),y+=(y<2)-(y>2);else y+=d/2,y%=h;
if(d==r*r)x=w-1,r++;if(d==a)h++,a=b,b+=d;if(2*d==t*t+t)w++,t++;}printf("%d %d\n",x,y);}
