"""Entries set against each other: submitting, ranking and timing. Nothing here prints."""
