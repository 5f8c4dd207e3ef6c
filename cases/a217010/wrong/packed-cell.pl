# Packs a cell as x + 64y, so cells 64 columns apart are confused.
$z+=(-1,64,1,-64)[sqrt(4*$_-3)%4]for 1..<>-1;
$n=1;$z-=(-1,64,-63)[(.5+sqrt 2*$n++)%3]while$z;print$n
