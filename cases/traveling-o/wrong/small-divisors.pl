# Tries only the divisors up to 9, so 121 passes for a prime.
$x=$y=2;$w=$h=5;($f,$g)=(1,2);
for$d(1..<>){@s=@t;@t=($x,$y);($x,$y)=@s if$d>1&&!grep$_<$d&&$d%$_<1,2..9;
if($d%2){$x+=2<=>$x;$y+=2<=>$y}else{$y=($y+$d/2)%$h}
$x=$w-1 if sqrt($d)!~/\./;($h,$f,$g)=($h+1,$g,$f+$g)if$d==$f;$w+=sqrt(8*$d+1)!~/\./}
print"$x $y"
