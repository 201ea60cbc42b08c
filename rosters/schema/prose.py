"""Traits in plain words: what a skill, an item, an effect or a type of fighter does."""

from campaign.engine.errors import RuleError
from campaign.engine.prose.expressions import capital, listed
from campaign.engine.prose.points import Point, reads_well
from campaign.engine.prose.steps import Words
from rosters.schema.fighters import FighterType, Skill
from rosters.schema.items import ItemRule
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import EffectRule, Percent, Trait


def rules_of(words: Words) -> WarbandRules:
    if not isinstance(words.pack, WarbandRules):
        raise RuleError("This rule needs a game that is played with warbands.")
    return words.pack


def fighter_name(words: Words, id: str) -> str:
    return words.glossary.facts["warrior"]["type"].ids.get(id, id)


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def profile_of(rules: WarbandRules, item: ItemRule, short: bool = False) -> list[str]:
    """A weapon's figures and keywords, each in a few words."""
    bonus, strength = item.strength_bonus, "S" if short else "Strength "
    parts = [
        item.range and (f"Range {item.range}″" if item.range.isdigit() else f"Range {item.range}"),
        item.strength and f"{strength}{item.strength}",
        bonus is not None and (f"{strength}{_signed(bonus)}" if bonus else f"User's {strength.strip()}"),
        item.attacks and f"{item.attacks} attacks",
        item.damage and f"Damage {item.damage}",
        "No armour save" if item.no_save else item.save_modifier and f"Enemy's save {_signed(item.save_modifier)}",
        item.hands == 2 and "Two hands",
        *(rules.keywords[id].name for id in item.keywords if id in rules.keywords),
        *(rules.items[id].name for id in item.contains if id in rules.items),
    ]
    return [str(part) for part in parts if part]


def item_line(rules: WarbandRules, item: ItemRule) -> str:
    """All that an item does, in a line."""
    profile = " · ".join(profile_of(rules, item))
    return f"{profile}. {item.text}".strip() if profile else item.text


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
    """Any text but a warband's blurb says what the trait does, so it can stand for whatever reads badly."""
    points = words.summed_up(trait.in_words, _generated(trait, words))
    described = isinstance(trait, Skill | ItemRule | EffectRule | FighterType) and trait.text
    return [point for point in points if reads_well([point])] if words.plain and described else points


def _generated(trait: Trait, words: Words) -> list[Point]:
    rules, points = rules_of(words), []
    for id, amount in trait.modifies.items():
        gain, size = words.signed(amount)
        change = f"{'+' if gain else '−'}{size}" if amount.constant is not None else words.value(amount)
        name, is_state = (rules.modifiers | rules.characteristics)[id], "|" in rules.phrases.get(id, "")
        points.append(Point(f"{name}." if is_state and amount.constant == 1 else f"{name}: {change}."))
    if trait.discount:
        points.append(Point(f"Equipment is {price_change(trait.discount)}."))
    if trait.opens:
        points.append(Point(f"May learn {listed([rules.skill_lists[id] for id in trait.opens])} skills."))
    if trait.lores:
        points.append(Point(f"May learn from {listed([rules.lores[id].name for id in trait.lores])}."))
    if trait.hires_as:
        points.append(Point(f"May also hire whoever works for: {', '.join(rules.tags[id] for id in trait.hires_as)}."))
    points += [Point(words.sentence(limit.says)) for limit in (*trait.gear_limits, *trait.spending_limits)]
    for id in trait.actions:
        action = rules.between_battles[id]
        does = words.summed_up(rules.procedures[action.run].text, words.call(action.run, {}))
        points += words.headed(f"{action.name}, {rules.terms.fill('between $battles')}", does)
    for moment, steps in trait.when.items():
        points += words.branch(capital(rules.moments[moment]), steps)
    return points
