"""What skills, items, injuries, curses and fighter types have in common: they change numbers and fire steps."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from campaign.engine.expressions.parsing import Expression, Fact, Sentence
from campaign.engine.packs.labels import Label
from campaign.engine.packs.references import refers_to
from campaign.engine.packs.steps import Rule, Steps, Summary
from rosters.schema.combat import InCombat
from rosters.schema.labels import ending_moments

Moment = Annotated[str, refers_to("moments")]
Modifier = Annotated[str, refers_to("modifiers", "characteristics")]
Characteristic = Annotated[str, refers_to("characteristics")]
SkillListId = Annotated[str, refers_to("skill_lists")]
LoreId = Annotated[str, refers_to("lores")]
ItemId = Annotated[str, refers_to("items")]
CategoryId = Annotated[str, refers_to("categories")]
ResourceId = Annotated[str, refers_to("resources")]
TagId = Annotated[str, refers_to("tags")]
WarbandId = Annotated[str, refers_to("warbands")]
SkillId = Annotated[str, refers_to("skills")]
Price = Annotated[int, Field(ge=0)]
Banned = Annotated[bool, Label("Banned", "No new ones come. Those that there are play on.")]
EffectKind = Literal["boon", "curse", "injury", "burden"]


class Percent(Rule):
    """A change to a price. `round` applies to the new price, not to the change."""

    percent: Annotated[int, Field(ge=0, le=100), Label("Per cent")]
    round: Annotated[Literal["up", "down"], Label("$Round the price")] = "up"

    def off(self, price: int) -> int:
        return self._share(price, 100 - self.percent)

    def on(self, price: int) -> int:
        return self._share(price, 100 + self.percent)

    def _share(self, price: int, hundredths: int) -> int:
        return -(-price * hundredths // 100) if self.round == "up" else price * hundredths // 100


class Limit(Rule):
    """A condition that must hold, and what to tell the player when it does not."""

    need: Annotated[Fact, Label("Allowed only if")]
    says: Annotated[Sentence, Label("What the player is told otherwise")]

    at_rest = ("need", "says")


class Trait(Rule):
    """`modifies` adds to numbers, `when` fires steps at a moment, `opens` and `lores` give access to lists.

    One that matters as the table is set up is always `in_briefing`. `gear_limits` are about each `item` of its bearer,
    or for a warband of every `warrior`. While `spending_limits` do not hold, nothing is bought and no `recruit` hired.
    """

    modifies: Annotated[dict[Modifier, Fact], Label("Numbers that it changes")] = {}
    when: Annotated[dict[Moment, Steps], Label("Steps that it sets off")] = {}
    opens: Annotated[list[SkillListId], Label("Opens these $skill lists")] = []
    lores: Annotated[list[LoreId], Label("Gives these lores")] = []
    discount: Percent | None = None
    in_briefing: Annotated[bool, Label("Always in the briefing")] = False
    actions: Annotated[list[Annotated[str, refers_to("between_battles")]], Label("Allows these between $battles")] = []
    gear_limits: Annotated[list[Limit], Label("Limits on what is carried", one="limit")] = []
    spending_limits: Annotated[list[Limit], Label("Limits on hiring and buying", one="limit")] = []
    in_combat: InCombat = []
    hires_as: Annotated[list[TagId], Label("Also hires as $a_warband with these tags")] = []
    in_words: Summary = ""

    at_rest: ClassVar[tuple[str, ...]] = ("modifies",)
    amounts: ClassVar[tuple[str, ...]] = ("modifies",)


class EffectRule(Trait):
    """Something that lasts. It sleeps until `starts`, and ends when `until` has come `times` times.

    A second effect with the same `tag` on the same holder adds nothing, unless it `stacks`.
    """

    name: Sentence
    text: Annotated[Sentence, Label("What the player is told", "Say here what it does on the table, too.")]
    kind: EffectKind = "boon"
    tag: Annotated[Sentence | None, Label("Name that other rules know it by")] = None
    stacks: Annotated[bool, Label("A second one adds to the first")] = True
    starts: Annotated[Moment | None, Label("Sleeps until", options=ending_moments)] = None
    until: Annotated[Moment | None, Label("Lasts until", unset="It is lifted", options=ending_moments)] = None
    times: Annotated[Expression, Label("Times that must come")] = Expression("1")

    amounts = ("modifies", "times")
    usual = ["kind", "until", "modifies"]

    def definition(self) -> dict[str, Any]:
        """What a roster stores of it, besides its name and its span."""
        return {key: value for key, value in self.written().items() if key in Trait.model_fields and key != "in_words"}
