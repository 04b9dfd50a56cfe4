"""Where a catalogue and votes come from: a VNDB dump, the sample, or a table of ratings."""
