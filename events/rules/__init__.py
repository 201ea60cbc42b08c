"""The rules of the map campaign, on plain data."""
