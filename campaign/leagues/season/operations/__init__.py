"""Changes to a season."""
