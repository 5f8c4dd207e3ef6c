"""A language is a table. This reads the tables."""
