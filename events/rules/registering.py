"""Importing this gives the rules pages and the editor all that they need for a map pack."""

from events.rules import checks, editing, rule_changes, rulebook, trials  # noqa: F401
