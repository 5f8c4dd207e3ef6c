s=?!*f=w=1000
$<.map{s+="%-999s"%_1}
p=s=~/\./
s.scan(/.(\d+)/){d=[1,w,-1,-w][f=f+~$&.ord&3]
q=p
$1.to_i.times{q-=d while s[p+d]<s&&s<s[q]
s[q+d]>?#&&p=q+=d}}
p p+p%w*3+f