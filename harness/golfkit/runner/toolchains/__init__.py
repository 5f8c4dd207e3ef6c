"""Finding a language's programs on this machine, and proving that they run."""
