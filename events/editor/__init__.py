"""What the rules editor needs of the map campaign."""
