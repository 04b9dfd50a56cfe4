"""Views in, pages out."""
