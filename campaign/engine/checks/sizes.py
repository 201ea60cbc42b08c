"""Ids, names and numbers that are too large to be stored."""

from collections.abc import Iterator, Sequence

from campaign.engine.errors import PackFault
from campaign.engine.expressions.parsing import Expression
from campaign.engine.expressions.values import LARGEST_NUMBER, LONGEST_TEXT, UNSTORABLE
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.walking import Written

LONGEST_ID = 80
LONGEST_NAME = 120


def faults(pack: Pack, parts: Sequence[Written]) -> Iterator[PackFault]:
    for part in parts:
        value = part.value.constant if isinstance(part.value, Expression) else part.value
        if isinstance(value, dict):
            for key in value:
                if not 0 < len(key) <= LONGEST_ID or "\n" in key or UNSTORABLE.search(key):
                    yield PackFault(f"an id is one line of 1 to {LONGEST_ID} characters", (*part.path, key))
        elif isinstance(value, int) and abs(value) > LARGEST_NUMBER:
            yield PackFault(f"a number is at most {LARGEST_NUMBER:,}", part.path)
        elif isinstance(value, str):
            longest = LONGEST_NAME if part.field in ("name", "names") else LONGEST_TEXT
            if len(value) > longest:
                yield PackFault(f"this has at most {longest:,} characters", part.path)
            elif UNSTORABLE.search(value):
                yield PackFault("this holds a control character", part.path)
