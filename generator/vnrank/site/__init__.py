"""From computed results to pages and data files."""
