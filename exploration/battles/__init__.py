"""The record of a battle, and what follows from it."""
