"""From a VNDB dump to a typed catalogue and the counted votes."""
