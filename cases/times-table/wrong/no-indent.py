# Pads to three columns and joins with spaces, so each line starts a column early.
for i in range(1,13):print(*['%3d'%(i*j)for j in range(1,13)])
