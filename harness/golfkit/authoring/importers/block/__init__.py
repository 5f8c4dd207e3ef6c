"""Test blocks, as people type them under a challenge: `[1, 2, 3] -> 6`.

`rows` cuts the text into cases, `words` reads values, `columns` settles what all the cases mean
together, and `hole` makes a problem of them.
"""
