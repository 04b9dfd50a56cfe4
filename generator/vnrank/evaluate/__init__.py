"""Scores for the rankings and recommenders, on held-out voters."""
