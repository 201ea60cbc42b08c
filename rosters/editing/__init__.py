"""What the rules editor needs to know of games played with warbands."""

from rosters.editing import conditions, prices, words

__all__ = ["conditions", "prices", "words"]  # importing registers them
