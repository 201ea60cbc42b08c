"""The land itself: its hexes, and generating, painting and drawing them."""
