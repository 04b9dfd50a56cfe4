"""The public files beside the pages: CSV, JSON and title vectors."""
