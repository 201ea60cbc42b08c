"""What each realm may know."""
