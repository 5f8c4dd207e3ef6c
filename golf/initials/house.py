import sys
for a in sys.argv[1:]:print(*filter(str.isupper,a.title()),sep='')