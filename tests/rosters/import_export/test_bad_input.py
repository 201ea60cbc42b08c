"""Whatever arrives is either read or refused with a message."""

import json
import zipfile
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from campaign.engine.errors import Refused
from rosters.import_export import own_format
from rosters.import_export.reading import read, text_of
from rosters.import_export.writers.chat import as_chat
from tests.rosters.import_export.files import BUILDER, FOREIGN, MOLE_MEN, SHEET, TOOLHEIM, WYRDCRY, arrive, spoilt

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80, phases=[Phase.generate])
WORDS = [
    "",
    " ",
    "0",
    "-1",
    "1e9",
    "9" * 30,
    "true",
    "=1+1",
    "(",
    "[]",
    "{x}",
    "2x",
    "0x a",
    "²",
    "\n",
    "- ",
    ": ",
    '"',
]
TEXT = st.sampled_from(WORDS) | st.text(max_size=6)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=3,
)


def zipped(content):
    with zipfile.ZipFile(out := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", content)
    return out.getvalue()


ALIASES = "heros:\n  - &a [x, x]\n" + "".join(
    f"  - &{b} [*{a}, *{a}]\n" for a, b in zip("abcdef", "bcdefg", strict=True)
)
REFUSED = {
    "large": (b"x" * 1_000_001, "at most 1,000,000 bytes"),
    "empty": (b" \n", "empty"),
    "binary": (b"%PDF-1.7\x00\x01\xff", "not a warband in a format"),
    "xml": (b"<army/>", "not a warband in a format"),
    "other json": (b'{"a": 1}', "not a warband in a format"),
    "archive bomb": (zipped(b" " * 5_000_000), "unpacks to over"),
    "deep json": (b"[" * 200_000, "nests more than 40"),
    "fairly deep json": (b'{"a":' * 60 + b"1" + b"}" * 60, "nests more than 40"),
    "deep yaml": (b"heros: " + b"[" * 500, "at most 40 levels"),
    "long yaml": (b"heros:\n" + b"  - a\n" * 20_000, "at most 50,000 characters"),
    "alias bomb": (ALIASES.encode(), "Line 3: a roster has no aliases"),
    "long number": (b'{"a": ' + b"9" * 9000 + b"}", "thousands of digits"),
    "surrogate": (json.dumps(BUILDER | {"name": "\ud800"}).encode(), "control character"),
    "many warriors": (b"Name,Type\n" + b"a,Zombie\n" * 101, "at most 100 warriors"),
    "large group": (TOOLHEIM.replace("3 Warriors", "51 Warriors").encode(), "at most 50 models"),
    "many items": (TOOLHEIM.replace("2x Lantern", "999999x Lantern").encode(), "at most 1,000 items"),
    "no warriors": (b"warband: Nobody (Undead)\nheros:\n", "no warriors"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refused_with_the_cause(name):
    content, told = REFUSED[name]
    with pytest.raises(Refused, match=told):
        read(text_of(BytesIO(content))[0])


def places(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key)
        yield from places(inner, (*path, key))


def survives(file):
    """A roster that is let in can be shown, and its export is let in again."""
    found = None
    with suppress(Refused):
        found = arrive(file)
    if found:
        assert found.sheet.roster.name in as_chat(found.sheet)
        assert arrive(own_format.dump(found.sheet, "mordheim")).sheet.rating == found.sheet.rating


@seeded
@given(st.sampled_from([*FOREIGN, WYRDCRY]), JUNK, st.data())
def test_junk_in_a_foreign_file(document, junk, data):
    survives(spoilt(document, data.draw(st.sampled_from(list(places(document)))), junk))


@pytest.fixture(scope="module")
def export():
    document = json.loads(own_format.dump(arrive(BUILDER).sheet, "mordheim"))
    document["warband"]["marks"] = {"veterans": 3, "uniques": []}
    document["warband"]["warriors"][0]["marks"] = {"able": 1, "down": 0}
    return document


@seeded
@given(JUNK, st.data())
def test_junk_in_our_own_file(export, junk, data):
    survives(spoilt(export, data.draw(st.sampled_from(list(places(export)))), junk))


@seeded
@given(st.sampled_from([TOOLHEIM, MOLE_MEN, SHEET]), st.integers(0, 700), st.integers(0, 8), TEXT)
def test_junk_in_a_typed_file(text, start, length, junk):
    start %= len(text)
    survives(text[:start] + junk + text[start + length :])
