"""Hunting for inputs that an entry fails, and making them small."""
