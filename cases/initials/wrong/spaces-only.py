# Takes a hyphenated pair for one word.
import sys
for a in sys.argv[1:]:print(''.join(w[0]for w in a.upper().split()))
