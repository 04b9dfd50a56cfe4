"""Chooses what each page shows, and puts it in the views that templates are given."""
