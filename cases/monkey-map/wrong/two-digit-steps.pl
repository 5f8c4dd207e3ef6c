# Reads at most two digits at a time, so 100 steps become 10 and 0.
@B=<>;$_=pop@B;@D=(0,1,0,-1,0);$r=$f=0;$c=index$B[0],".";
sub t{my($r,$c)=@_;$r<0||$c<0||$c>length$B[$r]?0:index" #.",substr$B[$r],$c,1}
for(/\d\d?|[LR]/g){$f=($f+(/R/?1:3))%4,next if/\D/;($a,$b)=@D[$f,$f+1];
for(1..$_){($y,$x)=($r+$a,$c+$b);if(t($y,$x)<1){do{$y-=$a;$x-=$b}while t($y-$a,$x-$b)>0}
($r,$c)=($y,$x)if t($y,$x)>1}}print 1000*$r+4*$c+$f+1004
