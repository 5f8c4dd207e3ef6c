// Reads at most four digits, and so takes 10000 for 1000.
#include <stdio.h>
int n,x,y,k,i,j;
int main(){scanf("%4d",&n);for(i=1;i<n;i++){for(k=1;(k+1)*(k+1)<=4*i-3;)k++;x+=k%2?0:k%4-1;y+=k%2?2-k%4:0;}
int a=1;for(k=1;x|y;a++){x-=k%3-1;y-=k%3>1?-1:k%3;if(++j==k)j=0,k++;}printf("%d\n",a);}
