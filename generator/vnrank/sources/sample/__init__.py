"""A small simulated dump of invented titles, written as COPY text so that the real reader reads it."""
