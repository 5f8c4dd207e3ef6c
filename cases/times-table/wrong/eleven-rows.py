# Stops a row short.
for i in range(1,12):print('%4d'*12%(*range(i,13*i,i),))
