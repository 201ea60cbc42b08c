"""Rounds, pairings, scoring and the standings."""
