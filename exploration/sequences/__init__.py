"""Playing a pack's procedures against a stored roster, one question at a time."""
