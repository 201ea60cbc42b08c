"""The page on which an organiser switches ready-made house rules on."""
