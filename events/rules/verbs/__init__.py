"""The verbs of a map pack. Importing registers them."""

from events.rules.verbs import on_armies, on_the_map, selecting  # noqa: F401
from events.rules.verbs.step import MapStep, rules_of

__all__ = ["MapStep", "rules_of"]
