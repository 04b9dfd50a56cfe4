"""The results as tables, for the downloads of the site and for the library alike."""
