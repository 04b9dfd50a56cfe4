"""Renders the pages. Rendering processes load only this, so it imports none of the mathematics."""
