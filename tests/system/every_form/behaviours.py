"""What each form does when it comes from a page that was left open.

Each area has a module here with `FORMS`: for each route that takes a POST, its behaviour, or a list of them
if its forms differ. A route that is missing fails the walk.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from dataclasses import field as part
from importlib import import_module
from pathlib import Path


@dataclass(frozen=True)
class Guarded:
    """It sends what its page showed in the hidden `field`, and changes nothing if that has moved. The walk tries it."""

    field: str
    signed: bool = False
    _: KW_ONLY
    holds: Callable = part(default=lambda form: True, compare=False)  # a form's other buttons may have no use for it

    def only_if(self, holds):
        return replace(self, holds=holds)


# An `EditForm`: only the fields that its sender changed apply.
EDITS = Guarded("seen", signed=True)
# `{% form_keys confirms=… %}` and `require_seen`.
CONFIRMS = Guarded("confirms")
# Of a form that shares its fields with a route that does confirm something.
CONFIRMS_NOTHING = CONFIRMS.only_if(lambda form: False)


@dataclass(frozen=True)
class Timeless:
    """It means the same whenever it arrives, and `why` says so: it only adds, or it names its target and outcome."""

    why: str


ADDS = Timeless("It makes something new from what was sent, and writes over nothing.")


def stated():
    """The behaviours of each route. The site's editor has the same views as a campaign's."""
    areas = [
        path.stem for path in Path(__file__).parent.glob("[a-z]*.py") if not path.stem.startswith(("test_", "conftest"))
    ]
    forms = {}
    for area in sorted(areas):
        for name, each in getattr(import_module(f"{__package__}.{area}"), "FORMS", {}).items():
            assert name not in forms, f"{name} is stated twice"
            if each:
                forms[name] = each if isinstance(each, list) else [each]
    return forms
