"""What the schema expects at each place in a pack, reduced to what a form needs to know."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from inspect import get_annotations
from types import NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel

from campaign.engine.expressions.parsing import Expression, Sentence
from campaign.engine.packs.labels import Label
from campaign.engine.packs.steps import VERBS, Step
from campaign.engine.packs.walking import at

NO_LABEL = Label()
SINGLE = ("text", "expression", "number", "flag", "choice", "reference")


@dataclass(frozen=True)
class Shape:
    """`kind` is one of `SINGLE`, or list, mapping, rule, step, either or unknown.

    `among` has a choice's values, or the sections that a reference may name.
    """

    kind: str
    inner: tuple["Shape", ...] = ()
    among: tuple[str, ...] = ()
    model: type[BaseModel] = BaseModel

    def blank(self) -> Any:
        return [] if self.kind == "list" else {} if self.kind in ("mapping", "rule") else ""

    def at(self, key: str | int) -> "Shape":
        if self.kind == "rule":
            return slots_of(self.model)[str(key)].shape
        return self.inner[-1]


@dataclass(frozen=True)
class Slot:
    shape: Shape
    required: bool = False
    default: Any = None
    label: Label = NO_LABEL


class _Watched(dict[str, Any]):
    """An empty pack that notes which sections it is asked for."""

    def get(self, key: str, default: Any = None) -> Any:
        return self.setdefault(key, {})


def _sections(notes: Sequence[Any]) -> tuple[str, ...]:
    """A reference is known by its check, which looks the id up in some sections of the pack."""
    pack = _Watched()
    for note in notes:
        if isinstance(note, AfterValidator):
            check: Any = note.func
            with suppress(ValueError, TypeError):
                check("", SimpleNamespace(context=pack))
    return tuple(pack)


def shape_of(hint: Any, notes: Sequence[Any] = ()) -> Shape:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return shape_of(parts[0], [*parts[1:], *notes])
    if origin in (Union, UnionType):
        shapes = tuple(shape_of(part, notes) for part in parts if part is not NoneType)
        return shapes[0] if len(shapes) == 1 else Shape("either", shapes)
    if origin is Literal:
        return Shape("choice", among=tuple(map(str, parts)))
    if origin in (list, dict):
        return Shape("list" if origin is list else "mapping", tuple(map(shape_of, parts)))
    if hint is str and (sections := _sections(notes)):
        return Shape("reference", among=sections)
    plain = {str: "text", Sentence: "text", Expression: "expression", int: "number", bool: "flag", Step: "step"}
    if hint in plain:
        return Shape(plain[hint])
    return Shape("rule", model=hint) if isinstance(hint, type) and issubclass(hint, BaseModel) else Shape("unknown")


@cache
def slots_of(model: type[BaseModel]) -> dict[str, Slot]:
    """By the key as it is written. A class's own come before those that it inherits."""
    fields = {name: each for name, each in model.model_fields.items() if name not in getattr(model, "unused", ())}
    names = [name for each in model.__mro__ for name in get_annotations(each) if name in fields]
    return {
        field.alias or name: Slot(
            shape_of(field.annotation, field.metadata), field.is_required(), field.default, _label(model, name)
        )
        for name in names
        for field in [fields[name]]
    }


def _label(model: type[BaseModel], name: str) -> Label:
    """A field that is declared again without a label keeps the one that it had."""
    declared = (each.model_fields.get(name) for each in model.__mro__ if issubclass(each, BaseModel))
    return next((note for field in declared if field for note in field.metadata if isinstance(note, Label)), NO_LABEL)


def slots_along(schema: type[BaseModel], rules: Any, path: Sequence[str | int]) -> Iterator[Slot]:
    """The slot of each key of a path through a pack as written. One that the schema does not know is blank."""
    slot = Slot(Shape("rule", model=schema))
    for key in path:
        shape = (
            next((each for each in slot.shape.inner if each.kind == "rule"), slot.shape)
            if slot.shape.kind == "either"
            else slot.shape
        )
        model = VERBS.get(verb_of(rules), BaseModel) if shape.kind == "step" else shape.model
        slot = Slot(shape.inner[-1]) if shape.inner else slots_of(model).get(str(key), Slot(Shape("unknown")))
        rules = at(rules, (key,))
        yield slot


def verb_of(step: Any) -> str:
    """The verb that the engine would take this step for, if any."""
    verbs = [key for key in step if key in VERBS] if isinstance(step, dict) else []
    return max(verbs, key=lambda verb: len(step.keys() & slots_of(VERBS[verb]).keys()), default="")
