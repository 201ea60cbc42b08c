"""Battles between warbands, and the sequences that are played before, after and between them."""
