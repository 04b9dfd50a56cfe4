"""What every part needs and none owns: errors, threads, progress and the base of the settings."""
