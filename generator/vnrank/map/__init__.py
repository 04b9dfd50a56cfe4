"""The map: a place for each title, and named regions."""
