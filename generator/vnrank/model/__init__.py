"""The types that everything shares: the catalogue, the votes and the ratings."""
