"""A program or a pack that was written against a release works in every later one."""

from importlib.metadata import version

import pytest

from tests.releases.conftest import RELEASES
from tests.releases.signatures import still_fits, takes
from tests.releases.surface import missing_from_today


def lines_of(path):
    return path.read_text(encoding="utf-8").splitlines()


def test_this_version_has_its_files():
    assert version("wyrdledger") in [folder.name for folder in RELEASES], "run: python -m tests.releases.freeze"


def test_no_route_command_flag_verb_key_or_id_has_gone(release):
    assert missing_from_today(lines_of(release / "surface.txt")) == []


def test_every_function_and_class_takes_the_calls_that_it_took(release):
    assert [line for line in lines_of(release / "signatures.txt") if not still_fits(line)] == []


def test_a_key_may_become_optional_but_not_required():
    lines = ["verb item: count", "verb item: item (optional)", "verb item: colour (optional)"]
    assert missing_from_today(lines) == sorted(lines[1:])


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        (lambda sheet, holder=None, count=1, *, paid=0, quietly=False: None, True),
        (lambda sheet, holder=None, paid=0: None, True),
        (lambda sheet, holder, *, paid=0: None, False),
        (lambda sheet, bearer=None, *, paid=0: None, False),
        (lambda sheet, count=1, holder=None, *, paid=0: None, False),
        (lambda sheet, holder=None: None, False),
        (lambda sheet, holder=None, *, paid=0, reason: None, False),
    ],
)
def test_a_signature_may_only_gain_what_has_a_default(today, fits):
    assert takes(today, "(sheet, holder=, *, paid=)") is fits
