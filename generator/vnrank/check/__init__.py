"""The gates before and after a deploy."""
