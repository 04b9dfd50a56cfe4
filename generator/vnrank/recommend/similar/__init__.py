"""Similar titles: Swing."""
