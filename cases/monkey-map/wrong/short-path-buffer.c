// Reads only the first 4,095 characters of the path.
#include <stdio.h>
#include <string.h>
char g[300][300],P[4096],*p=P;int H,f,n,e,A[]={0,1,0,-1,0};int r=1,c,R,C;
#define B(f) A[f+1]
int main(){while(fgets(g[++H]+1,298,stdin)&&g[H][1]>10);
scanf("%4095s",P);c=strchr(g[1]+1,46)-g[1];
for(;;f=(f+(*p++>76?1:3))%4){for(n=0;*p>47&&*p<58;)n=n*10+*p++-48;
while(n-->0){R=r+A[f];C=c+B(f);e=f;
if(g[R][C]<33)for(R=r,C=c;g[R-A[f]][C-B(f)]>32;C-=B(f))R-=A[f];
if(g[R][C]>35)r=R,c=C,f=e;}if(!*p)break;}
printf("%d\n",1000*r+4*c+f);}
