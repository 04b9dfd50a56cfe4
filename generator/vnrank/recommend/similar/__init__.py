"""Similar titles: partial correlation, tags and Swing."""
