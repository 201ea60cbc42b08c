"""The city map: districts, footholds and their benefits."""
