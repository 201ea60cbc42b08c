"""Ids that must name something else in the same pack."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo
from rapidfuzz import distance, process

_hints: ContextVar[Iterator[int] | None] = ContextVar("hints", default=None)


@contextmanager
def few_hints() -> Iterator[None]:
    """Looking for a near miss is slow, so a pack with thousands of faults gets hints for the first only."""
    token = _hints.set(iter(range(100, 0, -1)))
    try:
        yield
    finally:
        _hints.reset(token)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    if (left := _hints.get()) and not next(left, 0):
        return ""
    word, names = word[:80], list(known)
    # A slip of the fingers first, and failing that a part of a longer name.
    match = process.extractOne(
        word, names, scorer=distance.OSA.normalized_similarity, processor=str.lower, score_cutoff=0.66
    ) or process.extractOne(word, [name for name in names if len(name) > 2], score_cutoff=75)
    return f" Did you mean “{match[0]}”?" if match else ""


def check_reference(id: str, info: ValidationInfo, *sections: str) -> str:
    """The context is the whole pack as written. A stored definition is read without one, and is not checked."""
    if info.context is not None:
        known = [each for section in sections if isinstance(each := info.context.get(section), dict)]
        if not any(id in each for each in known):
            hint = did_you_mean(id, (name for each in known for name in each))
            raise ValueError(f"“{id}” is not among the {' or '.join(sections)}.{hint}")
    return id


def refers_to(*sections: str) -> AfterValidator:
    return AfterValidator(lambda id, info: check_reference(id, info, *sections))


TableId = Annotated[str, refers_to("tables")]
ProcedureId = Annotated[str, refers_to("procedures")]
