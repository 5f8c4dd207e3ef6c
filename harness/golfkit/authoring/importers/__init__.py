"""Reading problems in other people's formats: one module to a format. Nothing here writes."""
