"""Personal picks, and the votes that a reader would give."""
