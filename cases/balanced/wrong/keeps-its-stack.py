# The default list outlives the call, so what one string leaves open spoils the next.
def f(s,k=[]):
 for c in s:
  if c in'([':k+=c
  elif not k or k.pop()+c not in'()[]':return 0
 return not k
