"""Faults that a pack can have although it loads."""
