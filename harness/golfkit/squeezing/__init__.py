"""Making an entry shorter by machine."""
