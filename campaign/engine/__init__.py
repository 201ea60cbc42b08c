"""The interpreter that plays a pack. It is plain Python, and imports no Django."""
