"""What a pack must have for warbands to be built and shown under it."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from campaign.engine.errors import PackFault
from campaign.engine.expressions.parsing import Expression
from campaign.engine.packs.layers import Path
from campaign.engine.packs.references import did_you_mean
from campaign.engine.packs.steps import Step
from campaign.engine.packs.walking import Written
from rosters.rules.scene import RosterStep
from rosters.schema.fighters import FighterType, Lore, Pattern, WarbandType
from rosters.schema.sections import WarbandRules
from rosters.verbs.belongings import Treasure
from rosters.verbs.shops import SellTreasure

MOST_MODELS = 100
MOST_SPELLS = 20
_COUNTS = {
    FighterType: ("min", "max", "group_size", "spells", "pace", "advances_due"),
    WarbandType: ("min_size", "max_size", "max_heroes"),
}
# Facts that are worked out from a modifier of another name.
_FROM = {"size_band": "size_bands", "room": "max_size"}


def essentials(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    if "rating" not in pack.figures:
        yield PackFault("the standings need a figure with the id “rating”", ("figures", "rating"))
    if "gold" not in pack.resources:
        yield PackFault(
            "prices are paid in the resource with the id “gold”, so it must be there", ("resources", "gold")
        )
    if not pack.warbands:
        yield PackFault("there must be at least one type of warband", ("warbands",))
    elif all(kind.banned for kind in pack.warbands.values()):
        yield PackFault("At least one type of warband must be allowed.", ("warbands",))
    for part in parts:
        value = part.value
        if isinstance(value, Treasure | SellTreasure) and "treasure" not in pack.resources:
            yield PackFault("this needs a resource with the id “treasure”", part.path)
        elif isinstance(value, Lore) and len(value.spells) > MOST_SPELLS:
            yield PackFault(f"a lore has at most {MOST_SPELLS} spells", (*part.path, "spells"))
        elif isinstance(value, WarbandType) and value.min_size > value.max_size:
            yield PackFault(f"this is more than its largest size, {value.max_size}", (*part.path, "min_size"))
        elif isinstance(value, Pattern) and (hint := _misspelt(value, pack.warbands[str(part.path[1])])):
            yield PackFault(f"“{value.type}” is not one of this warband's fighters.{hint}", (*part.path, "type"))
        elif isinstance(value, FighterType) and value.max is not None and value.min > value.max:
            yield PackFault(f"this is more than the most allowed, {value.max}", (*part.path, "min"))
        elif _is_count(part) and not 0 <= value <= MOST_MODELS:
            yield PackFault(f"this is a number from 0 to {MOST_MODELS}", part.path)


def _is_count(part: Written) -> bool:
    counts = part.field in _COUNTS.get(type(part.rule), ()) or part.path == ("numbers", "group_size")
    return counts and isinstance(part.value, int)


def circular_figures(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    """A figure or a modifier that needs its own value, directly or through others."""
    needs: dict[str, dict[str, Path]] = defaultdict(dict)
    for part in parts:
        if isinstance(part.value, Expression) and (figure := _figure_at(part)):
            needs[figure] |= dict.fromkeys(_figures_in(part.value, pack), part.path)
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as cycle:
        way = cycle.args[1][::-1]
        for figure, needed in pairwise(way):
            yield PackFault(f"this depends on itself: {' → '.join(way[:12])}", needs[figure][needed])


def _figure_at(part: Written) -> str:
    if part.field in ("modifies", "upkeep"):
        return str(part.path[-1])
    owner = {"figures": "warband", "warrior_figures": "warrior"}.get(str(part.path[0]))
    return f"{owner}.{part.path[1]}" if owner else ""


def _figures_in(expression: Expression, rules: WarbandRules) -> Iterator[str]:
    for node in ast.walk(expression.tree):
        if isinstance(node, ast.Attribute) and not (owner := ast.unparse(node.value)).endswith(("natural", "rules")):
            if owner == "warband" and node.attr in rules.figures:
                yield f"warband.{node.attr}"
            elif owner not in ("warband", "item") and node.attr in rules.warrior_figures:
                # Items have a save of their own, which is no figure.
                yield "" if node.attr == "save" and owner != "warrior" else f"warrior.{node.attr}"
            else:
                yield _FROM.get(node.attr, node.attr)


def _misspelt(pattern: Pattern, kind: WarbandType) -> str:
    """A fighter that is simply gone is passed over, so that a house rule can remove one and leave the list alone."""
    unlisted = sorted(kind.fighters.keys() - {each.type for each in kind.ready_made})
    alike = get_close_matches(pattern.type, unlisted, cutoff=0.8)
    return did_you_mean(pattern.type, alike) if alike and pattern.type not in kind.fighters else ""


def foreign_steps(pack: WarbandRules, parts: Sequence[Written]) -> Iterator[PackFault]:
    for part in parts:
        if isinstance(step := part.value, Step) and step.games and not isinstance(step, RosterStep):
            yield PackFault(f"“{step.verb}” is a step for the {step.games[0]} campaign only", part.path)
