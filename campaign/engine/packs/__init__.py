"""What a pack is made of, and how it is read from YAML."""
