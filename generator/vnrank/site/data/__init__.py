"""The files under app/ that scripts read. Each is declared once, as a `DataFile`."""
