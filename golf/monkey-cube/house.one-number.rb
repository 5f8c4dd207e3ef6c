s=?!*w=1000
M=w*w+1
$<.map{s+="%-999s"%_1}
f=->v,k=p{s<s[(q=v+w**(v%4+1))%M]?M+q:k||f[q=f[f[v-M]],q]-M}
v=w**4*(s=~/\./)
s.scan(/.(\d+)/){v+=M*~$&.ord
$1.to_i.times{s[(q=f[v-M])%M]>?#?v=q:break}}
p v%M+v%M%w*3+v%4