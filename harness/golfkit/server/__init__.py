"""The live site: accounts, the queue and the pages. Judging and ranking are done below it."""
