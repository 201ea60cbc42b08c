"""Ids that must name something else in the same pack."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo
from rapidfuzz import process


def did_you_mean(word: str, known: Iterable[str]) -> str:
    match = process.extractOne(word, list(known), score_cutoff=75)
    return f" Did you mean “{match[0]}”?" if match else ""


def check_reference(id: str, info: ValidationInfo, *sections: str) -> str:
    """The context is the whole pack as written. A stored definition is read without one, and is not checked."""
    if info.context is not None:
        known = [name for section in sections for name in info.context.get(section) or () if isinstance(name, str)]
        if id not in known:
            raise ValueError(f"“{id}” is not among the {' or '.join(sections)}.{did_you_mean(id, known)}")
    return id


def refers_to(*sections: str) -> AfterValidator:
    return AfterValidator(lambda id, info: check_reference(id, info, *sections))


TableId = Annotated[str, refers_to("tables")]
ProcedureId = Annotated[str, refers_to("procedures")]
