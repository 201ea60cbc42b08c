"""What a pack for warbands is made of."""
