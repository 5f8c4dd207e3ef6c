"""Records turned into text. Nothing here judges, and whatever users wrote stays text."""
