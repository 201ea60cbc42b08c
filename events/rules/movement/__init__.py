"""Orders, marches and supply."""
