"""Rosters and rules as the pages show them. Nothing here writes."""
