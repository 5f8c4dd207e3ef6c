"""The rules of the game: how input arrives, what matches, and what a size is."""
