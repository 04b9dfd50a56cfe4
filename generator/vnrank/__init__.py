"""vnrank: a VNDB dump in, a static site of rankings and recommendations out."""
