"""Verbs that lay, fire and end lasting effects."""

from typing import Annotated, Any

from pydantic import Discriminator, Tag

from campaign.engine.expressions.parsing import Fact
from campaign.engine.packs.labels import COMMON, Label, MenuItem
from campaign.engine.packs.references import refers_to
from campaign.engine.prose.expressions import capital
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.story import Tone
from rosters.rules import facts
from rosters.rules.scene import RosterScene, RosterStep
from rosters.rules.state import Effect, Warrior
from rosters.schema.labels import CURSES, ONE, SEQUENCE_STEPS, WARRIOR_STEPS
from rosters.schema.prose import lasting, rules_of, trait_points
from rosters.schema.traits import EffectRule, Moment

TONES: dict[str, Tone] = {"boon": "good", "curse": "curse", "injury": "bad", "burden": "bad"}
EffectOrId = Annotated[
    Annotated[str, refers_to("effects"), Tag("by id")] | Annotated[EffectRule, Tag("written out")],
    Discriminator(lambda written: "by id" if isinstance(written, str) else "written out"),
]


def end(scene: RosterScene, effect: Effect) -> None:
    scene.roster.effects = [other for other in scene.roster.effects if other is not effect]
    scene.roster.items = [item for item in scene.roster.items if item.id != effect.item]


class Lay(RosterStep, verb="effect"):
    """Lay an effect on the warband, or `to` a warrior. An item that it `binds` stays until it ends, then goes."""

    effect: Annotated[EffectOrId, Label("Effect")]
    to: Annotated[Fact | None, Label("Laid on", unset="The whole $warband", suggests=ONE)] = None
    binds: Annotated[Fact | None, Label("Item bound to it")] = None

    subjects = ("to", "binds")
    usual = ["to"]
    menu = [
        MenuItem("Lay a curse", COMMON, {"effect": {"kind": "curse"}}, key="curse"),
        MenuItem("Grant a blessing", COMMON, {"effect": {"kind": "boon"}}, key="blessing"),
        MenuItem("Lay an effect", COMMON),
    ]

    def apply(self, scene: RosterScene) -> None:
        rule = scene.rules.effects[self.effect] if isinstance(self.effect, str) else self.effect
        holder = scene.warrior(self.to) if self.to else None
        if self.to and not (holder and holder.alive):
            return
        name = scene.fill(rule.name)[:200]
        tag = (scene.fill(rule.tag) or (self.effect if isinstance(self.effect, str) else name))[:200]
        if not rule.stacks and any(other.tag == tag for other in scene.roster.effects_on(holder)):
            scene.say(f"{name}: already in force, and a second adds nothing.")
            return
        times = scene.amount(rule.times, f"{name}: for how long")
        with scene.given(times=times):
            text = scene.fill(rule.text)
        before, bound = _profile(scene, holder), scene.things(self.binds) if self.binds else []
        scene.roster.effects.append(
            Effect(
                id=scene.new_id(),
                name=name,
                text=text,
                kind=rule.kind,
                holder=holder.id if holder else None,
                tag=tag,
                starts=rule.starts or "",
                until=rule.until or "",
                times=times,
                item=next((thing.id for thing in bound if isinstance(thing, facts.AboutItem)), None),
                definition=rule.definition(),
            )
        )
        changed = [
            f"{scene.rules.characteristics[id]} {before[id]} → {value}"
            for id, value in _profile(scene, holder).items()
            if value != before[id]
        ]
        whose = f" ({holder.name})" if holder and holder.name not in scene.title else ""
        scene.say(f"{name}{whose}: {', '.join(changed) + '.' if changed else text}", TONES[rule.kind])

    def describe(self, words: Words) -> Point:
        rule = rules_of(words).effects[self.effect] if isinstance(self.effect, str) else self.effect
        holder = words.value(self.to) if self.to else "the warband"
        text = f"{capital(rule.kind)} on {holder}: {words.sentence(rule.name)}."
        if words.plain:  # its own text says what it does
            does = words.sentence(rule.text)
            span = lasting(rule, words) if rule.until and rule.until not in does.lower() else ""
            return Point(text, aside=rule.in_words or f"{does} {span}".strip())
        notes = [lasting(rule, words), "" if rule.stacks else "A second adds nothing."]
        notes += [f"Until then {words.value(self.binds)} stays with him."] if self.binds else []
        under = [*trait_points(rule, words), Point(" ".join(filter(None, notes)))]
        return Point(text, under, aside=words.sentence(rule.text))


def _profile(scene: RosterScene, warrior: Warrior | None) -> dict[str, Any]:
    return {id: scene.sheet.characteristic(warrior, id) for id in scene.rules.characteristics} if warrior else {}


class Lift(RosterStep, verb="lift"):
    """End an effect, or a list of them such as `curses`."""

    lift: Annotated[Fact, Label("Which", suggests=CURSES)]
    quietly: bool = False

    subjects = ("lift",)
    menu = [MenuItem("End a curse or other effect", WARRIOR_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        for thing in scene.things(self.lift):
            if isinstance(thing, facts.AboutEffect):
                if not self.quietly:
                    scene.say(f"Lifted: {thing.label}", "good")
                end(scene, thing.effect)

    def describe(self, words: Words) -> str:
        return f"Lift {words.value(self.lift)}."


class Spend(RosterStep, verb="spend"):
    """A moment has come: effects that last `until` it run down, and those that it `starts` wake."""

    spend: Moment

    menu = [MenuItem("Run down effects that last until a moment", SEQUENCE_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        for effect in scene.roster.effects_in_force:
            if effect.starts:
                effect.starts = "" if effect.starts == self.spend else effect.starts
            elif effect.until == self.spend:
                effect.times -= 1
                if effect.times <= 0:
                    scene.say(f"Over: {facts.about(scene.sheet, effect)}")
                    end(scene, effect)

    def describe(self, words: Words) -> Point:
        return Point(f"Effects that last until {rules_of(words).moments[self.spend]} run down.", kind="routine")


class Fire(RosterStep, verb="fire"):
    """Take the steps that skills, items and effects keep for a moment: everyone's, or those `for` one warrior."""

    fire: Moment
    for_: Fact | None = None

    subjects = ("for_",)
    menu = [MenuItem("Set off what waits for a moment", SEQUENCE_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        if not self.for_:
            for holder in (None, *scene.roster.living):
                for source in list(scene.sheet.sources(holder)):
                    if holder is None or holder.alive:
                        scene.fire(self.fire, [source])
        elif warrior := scene.warrior(self.for_):
            with scene.given(warrior=facts.about(scene.sheet, warrior)):
                scene.fire(self.fire, [*scene.sheet.sources(warrior), *scene.sheet.sources(None)])

    def describe(self, words: Words) -> Point:
        skills = words.pack.terms.skills
        whose = f"{words.value(self.for_)}'s {skills}" if self.for_ else skills
        moment = rules_of(words).moments[self.fire]
        return Point(f"{capital(whose)}, items and effects that act {moment} do so now.", kind="routine")


class Cancel(RosterStep, verb="cancel"):
    """Take back all that a stage of this sequence did to warriors, their gear and their effects."""

    cancel: str

    menu = [MenuItem("Take back a stage", SEQUENCE_STEPS)]

    def apply(self, scene: RosterScene) -> None:
        before = {warrior.id: warrior.count for warrior in scene.roster.warriors}
        changes = scene.surroundings.changes_in(self.cancel)
        for change in reversed(changes):
            scene.roster.take_back(change)
        for warrior in scene.roster.living:
            warrior.fate = ""
            if back := warrior.count - before.get(warrior.id, warrior.count):
                scene.say(f"{warrior.name}: {f'{back} back' if warrior.count > 1 else 'back'} on the roster", "good")
        scene.cancelled.append(self.cancel)

    def describe(self, words: Words) -> str:
        return f"Undo all that the {self.cancel} stage did to warriors, their equipment and their effects."
