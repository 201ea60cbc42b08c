"""Rules that load, but that would strand a player or could never happen."""

from collections import Counter
from collections.abc import Iterator, Sequence

from campaign.engine.checks.scope import Scopes, entry_called
from campaign.engine.errors import PackFault
from campaign.engine.packs.steps import Step, rules_within
from campaign.engine.packs.walking import Written
from campaign.engine.prose.steps import Words
from rosters.schema.fighters import FighterType, WarbandType
from rosters.schema.labels import NEXT_PURCHASE
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import EffectRule
from rosters.verbs.effects import Fire, Lay, Spend

UNKNOWN = {
    "warrior": "No $warrior is in question here. Put this inside “Have one picked”, or name the leader.",
    "rolled": "Nothing has been rolled here. Put “Roll dice” before this.",
    **{name: f"No {name} is in question here. Have one picked first." for name in ("item", "effect", "opponent")},
    **dict.fromkeys(("candidate", "sold", "price"), "This works only at the trading post."),
}


def endless_effects(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    spent = {part.value.spend for part in parts if isinstance(part.value, Spend)}
    for part in parts:
        timed = isinstance(part.rule, EffectRule) and part.field in ("until", "starts") and part.value
        if timed and part.value not in spent and (part.field, part.value) != ("until", NEXT_PURCHASE):
            never = "end" if part.field == "until" else "wake"
            yield PackFault(f"“{pack.moments[part.value]}” does not {never} effects. Pick another.", part.path)


def unplayable_fighters(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    for part in parts:
        kind, path = part.value, part.path
        if isinstance(kind, WarbandType) and not any(each.role == "hero" for each in kind.fighters.values()):
            yield PackFault(pack.terms.fill("It needs a type of $hero to lead it."), (*path, "fighters"))
        elif isinstance(kind, FighterType) and kind.role != "henchman" and not kind.profile:
            yield PackFault(f"{kind.name} needs a profile.", (*path, "profile"))


def scopes_of(pack: WarbandRules) -> Scopes:
    """Through a battle's sequences, and the steps that effects laid there on the whole warband take later."""
    own = {name for step in rules_within(pack) if isinstance(step, Step) for name in step.gives()}
    scopes = Scopes(pack, frozenset(own - pack.glossary().names.keys() | UNKNOWN.keys()))
    for name in ("pre-battle", "post-battle"):
        for id in (id for stage in pack.sequences.get(name, {}).values() for id in stage.run):
            scopes.enter("procedures", id, scopes.at_the_start)
    fired = {step.fire: unknown for step, _, unknown in scopes.steps if isinstance(step, Fire) and not step.for_}
    for step, path, _ in list(scopes.steps):
        if isinstance(step, Lay):
            named = isinstance(step.effect, str)
            rule = pack.effects[step.effect] if isinstance(step.effect, str) else step.effect
            for moment in rule.when.keys() & fired.keys():
                place = (*(("effects", str(step.effect)) if named else (*path, "effect")), "when", moment)
                scopes.follow(rule.when[moment], place, fired[moment] - {"effect", *["warrior"] * bool(step.to)})
    return scopes


def unknown_names(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    scopes, calls = scopes_of(pack), Counter(entry_called(part.value) for part in parts if isinstance(part.value, Step))
    shared = {entry for entry, count in calls.items() if entry and count > 1}
    blamed = {place: name for path, name in scopes.strays.items() for place in scopes.blamed(path, name, shared)}
    for place, name in blamed.items():
        problem = UNKNOWN.get(name) or f"This needs {Words(pack).name(name)}, which no step before it gives."
        yield PackFault(pack.terms.fill(problem), place)
