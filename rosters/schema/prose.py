"""Traits in plain words: what a skill, an item, an effect or a type of fighter does."""

from campaign.engine.errors import RuleError
from campaign.engine.prose.expressions import capital, listed
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import EffectRule, Percent, Trait


def rules_of(words: Words) -> WarbandRules:
    if not isinstance(words.pack, WarbandRules):
        raise RuleError("This rule needs a game that is played with warbands.")
    return words.pack


def price_change(change: Percent, way: str = "off") -> str:
    return f"{change.percent}% {way}, with prices rounded {change.round}"


def lasting(effect: EffectRule, words: Words) -> str:
    moments = rules_of(words).moments
    start = f"Starts after {moments[effect.starts]}. " if effect.starts else ""
    if not effect.until:
        return start + ("Lasts until it is lifted." if effect.kind == "curse" else "Has no set end.")
    times = "" if effect.times.constant == 1 else f" has come {words.value(effect.times)} times"
    return f"{start}Lasts until {moments[effect.until]}{times}."


def trait_points(trait: Trait, words: Words) -> list[Point]:
    rules, points = rules_of(words), []
    for id, amount in trait.modifies.items():
        gain, size = words.signed(amount)
        change = f"{'+' if gain else '−'}{size}" if amount.constant is not None else words.value(amount)
        points.append(Point(f"{(rules.modifiers | rules.characteristics)[id]}: {change}."))
    if trait.discount:
        points.append(Point(f"Equipment is {price_change(trait.discount)}."))
    if trait.opens:
        points.append(Point(f"May learn {listed([rules.skill_lists[id] for id in trait.opens])} skills."))
    if trait.lores:
        points.append(Point(f"May learn from {listed([rules.lores[id].name for id in trait.lores])}."))
    for moment, steps in trait.when.items():
        points += words.branch(capital(rules.moments[moment]), steps)
    return points
