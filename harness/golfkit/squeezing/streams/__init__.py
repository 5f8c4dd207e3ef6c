"""Deflate streams (RFC 1951), tuned bit by bit, for texts so short that the header matters."""
