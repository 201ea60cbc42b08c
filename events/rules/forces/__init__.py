"""Armies and their units."""
