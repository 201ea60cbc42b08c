"""The rules of the map campaign, on plain data. Only `registering` and the modules that it names import Django."""

from events.rules import verbs  # noqa: F401  (a map pack cannot be read without them)
