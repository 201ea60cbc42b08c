"""Campaigns, their members and entrants, and the battles between those. It knows no game."""
