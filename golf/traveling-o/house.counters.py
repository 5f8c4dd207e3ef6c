x=y=X=Y=2;w=4;h=5;d=s=t=f=g=1
for _ in" "*int(input()):
 X,Y,x,y=x,y,*[(x,y),(X,Y)][all(d%k for k in range(2,d))]
 if d%2:x-=x>2;y+=(y<2)-(y>2)
 else:y=(y+d//2)%h
 if d==s*s:x=w;s+=1
 if d==f:h+=1;f,g=f+g,f
 if d==t:w+=1;t+=w-3
 d+=1
print(x,y)