"""Pictures of an input: a reference gives plain data, which becomes text, SVG or a replay."""
