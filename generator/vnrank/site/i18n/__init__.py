"""Languages, translations and names."""
