"""What is true of titles whoever voted: their names, editions, series, tags and makers."""
