"""Guiding an organiser through a new type of warband, in the editor."""

from copy import deepcopy

from campaign.engine.packs.layers import Layer
from campaign.engine.packs.terms import terms_of

_OF_A_WARBAND = ("purse", "min_size", "max_size", "max_heroes")
_OF_A_FIGHTER = (
    "role",
    "leader",
    "min",
    "max",
    "cost",
    "experience",
    "profile",
    "maximums",
    "skill_lists",
    "equipment",
)


def _usual(rules: Layer) -> Layer:
    """The type with the fewest rules of its own."""
    playable = [band for band in rules["warbands"].values() if any(each.get("leader") for each in _fighters(band))]
    return min(playable, key=lambda band: len(str(band.get("when", ""))) + len(band), default={})


def _fighters(band: Layer) -> list[Layer]:
    fighters = band.get("fighters")
    return [each for each in fighters.values() if isinstance(each, dict)] if isinstance(fighters, dict) else []


def starter(rules: Layer) -> Layer:
    """A leader and his followers, with usual figures, so that it can be played as soon as it has a name."""
    band = _usual(rules)
    kinds = {
        "leader": next((each for each in _fighters(band) if each.get("leader")), None),
        "follower": next((each for each in _fighters(band) if each.get("role") == "henchman"), None),
    }
    fighters = {
        id: {"name": id.capitalize()} | {key: kind[key] for key in _OF_A_FIGHTER if key in kind}
        for id, kind in kinds.items()
        if kind
    }
    return deepcopy({key: band[key] for key in _OF_A_WARBAND if key in band} | {"fighters": fighters})


def guide(rules: Layer, band: Layer) -> list[tuple[str, bool]]:
    """Nothing, once every step is done."""
    fighters, name = _fighters(band), str(band.get("name", ""))
    steps = {
        "Give it a name, and a line that describes it.": bool(name and band.get("text")) and "(copy)" not in name,
        "Add its tags, such as its race and side. They decide who works for it, and how encounters treat it.": bool(
            band.get("tags") or band.get("alignments") or not rules.get("hired_swords")
        ),
        "Name its $fighter types, and open each to give its profile and equipment list.": bool(fighters)
        and not any(each.get("name") in ("Leader", "Follower") for each in fighters),
        "Open one type of $hero, and tick that it leads.": any(each.get("leader") for each in fighters),
    }
    return [] if all(steps.values()) else [(terms_of(rules).fill(step), done) for step, done in steps.items()]
