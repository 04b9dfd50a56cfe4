"""Anyone's ratings, from a frame or a CSV file, as the votes that the methods read."""
