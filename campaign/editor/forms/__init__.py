"""Forms drawn from the pack schema, so that a new verb or game needs none written for it."""
