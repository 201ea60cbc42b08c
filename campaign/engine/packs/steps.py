"""A step is one verb with its settings. Each layer of the product registers its own verbs here."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, ValidationInfo

from campaign.engine.expressions.parsing import Expression, Fact
from campaign.engine.packs.labels import Label, MenuItem
from campaign.engine.packs.references import did_you_mean
from campaign.engine.prose.points import Point

VERBS: dict[str, type["Step"]] = {}


class Rule(BaseModel):
    """Any part of a pack. A trailing underscore frees a key that Python reserves: `for_` is written `for`."""

    # Building every validator at import would slow each command down.
    model_config = ConfigDict(
        extra="forbid", frozen=True, alias_generator=lambda name: name.removesuffix("_"), defer_build=True
    )

    # For checking: the fields that are worked out between runs too, those that must give a number, and those that
    # must name someone or something.
    at_rest: ClassVar[tuple[str, ...]] = ()
    amounts: ClassVar[tuple[str, ...]] = ()
    subjects: ClassVar[tuple[str, ...]] = ()
    # For the editor: the keys that it shows even when they are empty, and inherited ones that it leaves out.
    usual: ClassVar[list[str]] = []
    unused: ClassVar[tuple[str, ...]] = ()

    def written(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)


class Step(Rule):
    """Subclass with `verb="name"`, and give the class a field of that name."""

    verb: ClassVar[str]
    games: ClassVar[tuple[str, ...]] = ()  # the kinds of game that have it; with none, all do
    menu: ClassVar[list[MenuItem]] = []  # in the editor's menu
    names_last: ClassVar[bool] = False  # whether its `names` outlast it

    only_if: Fact | None = None

    def __init_subclass__(cls, verb: str = "", **more: Any) -> None:
        super().__init_subclass__(**more)
        if verb:
            cls.verb = verb
            VERBS[verb] = cls

    def perform(self, scene: Any) -> None:
        """`scene` is a `Scene` of the verb's own game."""
        raise NotImplementedError

    def describe(self, words: Any) -> str | Point | list[Point]:
        """What it does, in plain words. `words` is a `Words`."""
        raise NotImplementedError

    def gives(self) -> dict[str, Expression | None]:
        """The names that the pack's author chose here, each with what it stands for or is one of, if that is known."""
        return {}

    @classmethod
    def names(cls, written: Mapping[str, Any]) -> set[str]:
        """What it gives a name to, for its conditions and steps. It may be asked of a step that is half written."""
        return {str(written.get("as") or own.default)} if (own := cls.model_fields.get("as_")) else set()

    def totalled_in(self) -> str:
        """The table in which it has the total of a pool of D6 looked up, so that the rules can give the odds."""
        return ""

    def open_to_choice_in(self) -> str:
        """The table on which every matching set in a pool of D6 counts, and not only the best."""
        return ""


def _read_step(written: Any, info: ValidationInfo) -> Step:
    if isinstance(written, Step):
        return written
    if not isinstance(written, dict) or not written:
        raise ValueError("a step is a verb and its value, such as “gold: 2D6”")
    verbs = [VERBS[key] for key in written if key in VERBS]
    if not verbs:
        word = next(iter(written))
        raise ValueError(f"“{word}” is not a verb.{did_you_mean(word, VERBS)}")
    # A verb may also be another verb's setting, and stored JSON does not keep the order of keys.
    best = max(verbs, key=lambda verb: sum(field.alias in written for field in verb.model_fields.values()))
    return best.model_validate(written, context=info.context)


Steps = list[Annotated[Step, PlainValidator(_read_step), PlainSerializer(lambda step: step.written())]]
Summary = Annotated[str, Label("In plain words", "The rules pages show this in place of the steps.")]


def rules_within(value: Any) -> Iterator[Rule]:
    """Every part of a pack at or under this value, however deep."""
    waiting = [value]
    while waiting:
        if isinstance(value := waiting.pop(), dict | list):
            inner = reversed(value.values() if isinstance(value, dict) else value)
            waiting += [each for each in inner if each and not isinstance(each, str)]
        elif isinstance(value, Rule):
            yield value
            waiting.append(vars(value))
