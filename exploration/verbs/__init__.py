"""The verbs that only a sequence can play."""
