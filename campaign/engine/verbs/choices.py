"""Verbs that put a question to a player."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from campaign.engine.expressions.parsing import Expression, Fact, Sentence, Thing
from campaign.engine.packs.labels import COMMON, FLOW, Label, MenuItem
from campaign.engine.packs.steps import Step, Steps
from campaign.engine.packs.tables import Way
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.questions import Audience, Option
from campaign.engine.scene import Scene


def _option(way: Way, scene: Scene, key: str) -> Option:
    label = scene.fill(way.label)
    if not scene.holds(way.only_if):
        return Option(key, label, closed=scene.fill(way.closed))
    return Option(key, label, scene.fill(way.stakes), scene.fill(way.risk), minor=not (way.do or way.stakes))


def _described(way: Way, words: Words) -> Point:
    needs = [words.condition(way.only_if)] if way.only_if else []
    needs += [words.condition(way.hide_if, False)] if way.hide_if else []
    aside = f"Only if {', and '.join(needs)}." if needs else ""
    return Point(words.sentence(way.label), words.steps(way.do), "option", aside)


class Choose(Step, verb="choose"):
    """Offer options. With only one open, it is taken without asking, unless `always_ask` is set."""

    choose: Annotated[list[Way], Field(min_length=1), Label("Options", one="option")]
    ask: Sentence = Sentence("What do you do?")
    by: Audience = "player"
    always_ask: Annotated[bool, Label("Ask even when only one option is open")] = False

    menu = [MenuItem("Offer a choice", COMMON, {"choose": [{}, {}]})]

    def perform(self, scene: Scene) -> None:
        options = [
            _option(way, scene, str(place))
            for place, way in enumerate(self.choose)
            if not (way.hide_if and scene.holds(way.hide_if))
        ]
        open_options = [option for option in options if not option.closed]
        if all(option.minor for option in open_options) and not (self.always_ask and open_options):
            for option in options:
                if option.closed:
                    scene.say(f"{option.label}: {option.closed}")
        if open_options:
            [picked] = scene.pick(self.ask, options, audience=self.by, always_asked=self.always_ask)
            with scene.chosen_by(self.by if self.always_ask or len(open_options) > 1 else None):
                scene.do(self.choose[int(picked.key)].do)

    def describe(self, words: Words) -> Point:
        who = "The opponent chooses" if self.by == "opponent" else "Choose"
        aside = words.sentence(self.ask) if "ask" in self.model_fields_set else ""
        return Point(f"{who} one:", [_described(way, words) for way in self.choose], aside=aside)


def option_for(thing: Thing, detail: str = "") -> Option:
    return Option(thing.id, thing.label, detail or thing.detail, kind=thing.kind)


class Pick(Step, verb="pick"):
    """Have one of a list picked, then take steps for it. `otherwise` follows if there is none, or on `or`."""

    pick: Annotated[Fact, Label("From")]
    as_: str = "warrior"
    where: Fact | None = None
    ask: Sentence = Sentence("Who?")
    show: Annotated[Sentence | None, Label("Shown beside each")] = None
    or_: Annotated[Sentence | None, Label("Button for picking nobody")] = None
    by: Audience = "player"
    at_random: bool = False
    do: Steps = []
    otherwise: Steps = []

    subjects = ("pick",)
    usual = ["ask", "do"]
    menu = [MenuItem("Have one picked", FLOW)]

    def perform(self, scene: Scene) -> None:
        things, options = {}, []
        for thing in dict.fromkeys(scene.things(self.pick)):
            with scene.given(**{self.as_: thing}):
                if scene.holds(self.where):
                    things[thing.id] = thing
                    options.append(option_for(thing, scene.fill(self.show)))
        if not options:
            return scene.do(self.otherwise)
        chooser = None
        if self.at_random:
            picked = scene.pick_at_random(self.ask, options)
        else:
            way_out = [Option("none", scene.fill(self.or_), minor=True)] if self.or_ else []
            [picked] = scene.pick(self.ask, options + way_out, audience=self.by)
            chooser = self.by if len(options + way_out) > 1 else None
        if picked.key not in things:
            return scene.do(self.otherwise)
        with scene.given(**{self.as_: things[picked.key]}), scene.chosen_by(chooser):
            return scene.do(self.do)

    def describe(self, words: Words) -> list[Point]:
        who = "The dice pick" if self.at_random else "The opponent picks" if self.by == "opponent" else "Pick"
        who = f"{who.replace('Pick', 'You may pick').replace('picks', 'may pick')}" if self.or_ else who
        text = f"{who} one of {words.value(self.pick)}{words.where(self.where)}:"
        aside = words.sentence(self.ask) if "ask" in self.model_fields_set else ""
        return [Point(text, words.steps(self.do), aside=aside), *words.branch("If none is picked", self.otherwise)]

    def gives(self) -> dict[str, Expression | None]:
        return {self.as_: self.pick}


class Gather(Step, verb="gather"):
    """Have up to `most` of a list ticked, and name them with `into`. With `ticked`, the first start out so."""

    gather: Fact
    into: str
    as_: str = "warrior"
    where: Fact | None = None
    ask: Sentence
    hint: Sentence | None = None
    show: Sentence | None = None
    most: Fact
    ticked: bool = False

    subjects = ("gather",)
    amounts = ("most",)
    menu = [MenuItem("Have several picked", FLOW)]

    def perform(self, scene: Scene) -> None:
        things, options, most = {}, list[Option](), scene.number(self.most)
        for thing in dict.fromkeys(scene.things(self.gather)):
            with scene.given(**{self.as_: thing}):
                if scene.holds(self.where):
                    things[thing.id] = thing
                    option = option_for(thing, scene.fill(self.show))
                    options.append(replace(option, ticked=self.ticked and len(options) < most))
        most, hint = min(most, len(options)), scene.fill(self.hint)
        picked = scene.pick(self.ask, options, hint=hint, style="several", picks=most) if most > 0 else []
        scene.variables[self.into] = [things[option.key] for option in picked]

    def describe(self, words: Words) -> Point:
        text = f"Pick up to {words.value(self.most)} of {words.value(self.gather)}{words.where(self.where)}"
        return Point(f"{text}, as {words.name(self.into)}.")

    def gives(self) -> dict[str, Expression | None]:
        return {self.as_: self.gather, self.into: self.gather}


class Number(Step, verb="number"):
    """Ask for a whole number from 0 up to `most`, and give it a name."""

    number: Annotated[str, Label("Name to know it by")]
    ask: Sentence
    most: Fact
    by: Audience = "player"

    amounts = ("most",)
    menu = [MenuItem("Ask for a number", FLOW)]

    def perform(self, scene: Scene) -> None:
        options = [Option(str(number), str(number)) for number in range(min(scene.number(self.most), 9999) + 1)]
        [picked] = scene.pick(self.ask, options, style="number", audience=self.by)
        scene.variables[self.number] = int(picked.key)

    def describe(self, words: Words) -> Point:
        who = "The opponent names" if self.by == "opponent" else "Name"
        return Point(
            f"{who} {words.name(self.number)}, from 0 to {words.value(self.most)}.", aside=words.sentence(self.ask)
        )

    def gives(self) -> dict[str, Expression | None]:
        return {self.number: None}
