"""Typed descriptions of what the pages show, in no particular language. They hold nothing large."""
