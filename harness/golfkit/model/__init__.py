"""Frozen records and errors. Nothing here reads, writes or runs anything."""
