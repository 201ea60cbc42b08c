"""Changes to a map campaign. Each checks who is asking, and logs what it did."""
