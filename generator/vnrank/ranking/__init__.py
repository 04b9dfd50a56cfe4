"""Ranking methods: pure functions over integer-indexed votes."""
