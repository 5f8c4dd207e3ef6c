"""Shorter spellings of a Python program. Any of them may be wrong: the judge decides."""
