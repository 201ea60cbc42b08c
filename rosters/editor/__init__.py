"""What the rules editor needs to know of games played with warbands."""
