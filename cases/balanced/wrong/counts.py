# Counts each kind, and never looks at the order.
lambda s:s.count('(')==s.count(')')and s.count('[')==s.count(']')
