"""The odds of one attack. It is advice, and changes nothing."""
