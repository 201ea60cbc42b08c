"""Warbands and their warriors, for every game that has them."""
