"""What the event table puts on the map."""
