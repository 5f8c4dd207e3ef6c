"""The database's history. docs/server.md says how to add to it."""
