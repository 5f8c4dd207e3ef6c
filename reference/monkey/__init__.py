"""What monkey-map and monkey-cube share: everything but the rule at the board's edge."""
