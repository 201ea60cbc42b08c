"""What every page goes through: middleware, error pages, template tags and the form machinery."""
