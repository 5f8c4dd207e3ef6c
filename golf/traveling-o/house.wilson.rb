l=x=y=h=2;q=s=1
1.upto(gets.to_i){|d|x,y=l if~q%d>0
q*=d
l=d<s*s ?x-d%2%~-x|q%5:(60+41*s+=1)/29,(y+[d/2,2<=>y][d%2])%h+=2.614**h<d*d*87?1:0}
$><<l*" "