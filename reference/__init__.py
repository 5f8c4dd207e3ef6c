"""Readable solutions, one package a hole. Start with each package's `solution.py`."""
