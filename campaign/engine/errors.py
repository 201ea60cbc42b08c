from collections.abc import Sequence


class Refused(Exception):
    """What was asked cannot be done. The message tells the user why."""


class RuleError(Exception):
    """A rule in a pack could not be carried out."""


class PackError(Exception):
    """A pack does not load. Each fault names its place."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = list(faults)
