"""Short ways through Django, for the busiest pages. None keeps a row, so none can go stale."""
