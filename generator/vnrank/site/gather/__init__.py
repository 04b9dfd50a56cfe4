"""Results in, views out. Nothing here changes what it is given."""
