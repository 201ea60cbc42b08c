"""What nobody should type, and seeded ways of working it into something sound.

WYRDLEDGER_FUZZ=10 makes ten times as many tries, and WYRDLEDGER_FUZZ_SEED=anything makes different ones.
"""

import os
import re
import traceback
from contextlib import contextmanager
from copy import deepcopy
from random import Random

DEPTH = int(os.environ.get("WYRDLEDGER_FUZZ") or 1)
SEED = os.environ.get("WYRDLEDGER_FUZZ_SEED", "")

# It begins as a spreadsheet's formula does, leaves an attribute and a tag, and holds every kind of placeholder.
MARKUP = '=1" wyrd="\'><wyrd>{0}%s{{&\\'
LARGE = ["9" * 30, "9" * 5000, str(2**31), str(2**63), "-" + "9" * 30, "999999", "32768"]
NUMBERS = [*LARGE, "-1", "0", "1.5", "NaN", "1e999", "²", "٣", "1_0"]
CONTROLS = ["\0", "a\0b", "a\x0b\x1b\x7f\uffffb", "a\r\nb: c"]
SYNTAX = [
    MARKUP,
    "</textarea></title><wyrd>",
    "{% x %}{a.b}%(c)s${d}",
    "[a](javascript:b)",
    "../..",
    "[[[",
    "{}",
    "null",
]
LONG = ["W" * 61, "ß" * 60, "ﷺ" * 30, "long " * 60, "x" * 20_000]
ODD = ["", " ", "x", "\u202e🎲\u200b", "-", ":", "|", ",", "0001-01-01", "9999-12-31", "999,999"]
TEXTS = [*NUMBERS, *CONTROLS, *SYNTAX, *LONG, *ODD]
# Only a file can hold a lone surrogate, or something other than text.
VALUES = [
    *(*TEXTS, "\ud800", None, True, -1, 0, 1.5, 999_999, 2**31, 2**63, 10**30, float("nan"), float("inf")),
    *([], [[]], [None], ["x"], [1] * 300, {}, {"": ""}, {"a": {"b": [None]}}, {"\0": 1}),
]


def chance_for(name):
    return Random(f"{SEED}:{name}")


def longest(length, mark=""):
    """Markup that fills a field. Each ß becomes two letters in capitals."""
    return f"{MARKUP}{mark}".ljust(length, "ß")[:length]


def places(value, path=()):
    """Every path through nested lists and mappings."""
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in parts:
        yield (*path, key)
        yield from places(inner, (*path, key))


def _at(document, path):
    for key in path:
        document = document[key]
    return document


def spoil_document(document, chance, values=VALUES):
    """A copy with one part replaced, dropped, doubled, renamed or taken from elsewhere in it, and which part."""
    document = deepcopy(document)
    every = list(places(document))
    *path, key = chance.choice(every)
    holder, how = _at(document, path), chance.choice(["junk"] * 5 + ["borrowed", "borrowed", "dropped", "doubled"])
    if how == "dropped":
        del holder[key]
    elif how == "doubled" and isinstance(holder, list):
        holder.insert(key, deepcopy(holder[key]))
    elif how == "doubled":
        holder[name := chance.choice(TEXTS)] = deepcopy(holder[key])
        how = f"doubled as {name!a:.60}"
    else:
        holder[key] = deepcopy(chance.choice(values) if how == "junk" else _at(document, chance.choice(every)))
        how = f"is {holder[key]!a:.80}"
    return document, f"{(*path, key)} {how}"


def spoil_text(text, chance, words=TEXTS):
    """The text with a word, a number or a line changed, and how."""
    pieces = re.split(r"(\w+)" if chance.random() < 0.8 else r"(.*\n)", text)
    place = chance.randrange(1, len(pieces), 2) if len(pieces) > 1 else 0
    was, junk = pieces[place], chance.choice(words)
    pieces[place] = chance.choice([junk, junk, junk, was + junk, was * 2, chance.choice(pieces)])
    return "".join(pieces), f"{was!a:.40} (piece {place}) is {pieces[place]!a:.80}"


def spoil_bytes(content, chance):
    """As a bad disk or a broken download leaves a file. Most of a format's structure is near its ends."""
    near = chance.randrange(min(len(content), 120))
    at = chance.choice([near, len(content) - 1 - near, chance.randrange(len(content))])
    junk = chance.choice([b"\0", b"\xff", b"\xff" * 4, chance.randbytes(1), chance.randbytes(8)])
    rest = chance.choice([junk + content[at + len(junk) :]] * 3 + [b"", content[at + 1 :]])
    return content[:at] + rest, f"from byte {at} it reads {rest[:8]!r}"


class Findings:
    """Keeps the first input to show each fault, so that one run reports them all."""

    def __init__(self):
        self.found = {}

    @contextmanager
    def trying(self, what):
        try:
            yield
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [each for each in frames if "site-packages" not in each.filename and "/lib/" not in each.filename]
            where = " < ".join(f"{os.path.relpath(each.filename)}:{each.lineno}" for each in ours[:-4:-1])
            self.found.setdefault((type(error), where), f"{what}\n    {error!a:.300}\n    at {where}")

    def require_none(self):
        assert not self.found, "\n".join(self.found.values())
