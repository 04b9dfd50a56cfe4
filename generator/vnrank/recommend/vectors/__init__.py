"""A vector for each title, which the map is made from."""
