"""Recommenders: pure functions over integer-indexed votes."""
