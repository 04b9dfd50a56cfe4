"""A vector for each title, which similar titles and the map are made from."""
