"""Rosters in memory, and what the rules allow. Nothing here touches the database."""
