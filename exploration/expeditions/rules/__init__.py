"""Teams in memory, and the pack that they follow."""
