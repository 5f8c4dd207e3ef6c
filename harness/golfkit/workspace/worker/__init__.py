"""References run in processes of their own, so that one that loops or exits can be stopped."""
