"""The map as the pages show it. Nothing here writes."""
