// Reads only the first 4,095 characters of the path.
#include <stdio.h>
#include <string.h>
char g[300][300],P[4096],*p=P;int H,N,f,n,e,A[]={0,1,0,-1,0};int r=1,c,R,C;
#define B(f) A[f+1]
int S,F,Y[6],X[6],V[6][5];
void fold(int y,int x,int*h){int i,j,v[5];if(y<1||x<1||g[y][x]<33)return;
for(i=0;i<F;i++)if(Y[i]==y&&X[i]==x)return;Y[F]=y;X[F]=x;memcpy(V[F++],h,sizeof v);
for(i=0;i<4;i++){for(j=0;j<4;j++)v[j]=j==i?-h[4]:j==(i^2)?h[4]:h[j];v[4]=h[i];fold(y+A[i]*S,x+B(i)*S,v);}}
void edge(){int i=0,j=0,y=(r-1)%S,x=(c-1)%S,s=S-1,k=f?f<2?s-x:f<3?s-y:x:y;
while(Y[i]!=r-y||X[i]!=c-x)i++;while(V[j][4]!=V[i][f])j++;for(e=0;V[j][e]+V[i][4];)e++;
R=Y[j]+(e?e<2?0:e<3?s-k:s:k);C=X[j]+(e?e<2?s-k:e<3?s:k:0);}
int main(){while(fgets(g[++H]+1,298,stdin)&&g[H][1]>10)for(n=1;g[H][n];)N+=g[H][n++]>32;
scanf("%4095s",P);c=strchr(g[1]+1,46)-g[1];
while(6*S*S<N)S++;fold(1,strspn(g[1]+1," ")+1,(int[]){1,2,-1,-2,3});
for(;;f=(f+(*p++>76?1:3))%4){for(n=0;*p>47&&*p<58;)n=n*10+*p++-48;
while(n-->0){R=r+A[f];C=c+B(f);e=f;
if(g[R][C]<33)edge();
if(g[R][C]>35)r=R,c=C,f=e;}if(!*p)break;}
printf("%d\n",1000*r+4*c+f);}
