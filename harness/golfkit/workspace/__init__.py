"""A workspace on disk. This is the only code that knows where its files lie."""
