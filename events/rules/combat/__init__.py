"""Battles and skirmishes, and what follows them."""
