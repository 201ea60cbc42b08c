"""What the labels of a pack for warbands share: their groups, and the lists that the editor offers."""

import json
import re

from campaign.engine.packs.labels import Options, name_of
from campaign.engine.packs.layers import Layer

GEAR, FIGHTERS = "Gear and prices", "$Warbands and $fighters"
WARRIOR_STEPS, GEAR_STEPS, SEQUENCE_STEPS = "$Warriors", "Gear and trade", "Running the sequence"
FORMULA = "A sum, such as: sum(w.rating for w in warriors). It may use + - * and //, which divides and rounds down."

NEXT_PURCHASE = "next purchase"  # the one moment that the trading post itself spends
ONE = {"leader": "The leader", "warrior": "The $warrior in question"}
MANY = {
    "able_heroes": "$Heroes still standing",
    "heroes": "All $heroes",
    "able_warriors": "$Heroes and groups still standing",
    "able_models": "Every model still standing",
    "warriors": "All $heroes and groups",
    "casualties": "Models out of action",
}
THINGS = {"stash": "Items in the stash", "items": "All items", "curses": "The $warband's curses"}
CURSES = {"curses": "Every curse"}
TESTS = {"leader.Ld": "The leader's Leadership"} | {
    f"warrior.{id}": f"The $warrior's {name}"
    for id, name in [("Ld", "Leadership"), ("T", "Toughness"), ("I", "Initiative"), ("S", "Strength")]
}


def fighter_options(rules: Layer) -> Options:
    lists = [(band["name"], band["fighters"]) for band in rules["warbands"].values()]
    lists += [("hired sword", rules.get("hired_swords", {})), ("other", rules.get("other_fighters", {}))]
    lists += [("Dramatis Personae", rules.get("dramatis_personae", {}))]
    found = {id: f"{name_of(id, kind)} ({whose})" for whose, kinds in reversed(lists) for id, kind in kinds.items()}
    return dict(sorted(found.items(), key=lambda option: option[1]))


def ending_moments(rules: Layer) -> Options:
    """Those at which some step runs effects down."""
    spent = {NEXT_PURCHASE, *re.findall(r'"spend": "([^"]+)"', json.dumps(rules, ensure_ascii=False))}
    return {id: name_of(id, name) for id, name in rules.get("moments", {}).items() if id in spent}


def on_lists(rules: Layer, id: str) -> str:
    if count := sum(id in listed for listed in rules.get("equipment_lists", {}).values()):
        where = "1 equipment list" if count == 1 else f"{count} equipment lists"
        return f"This also has a price on {where}, which new warbands buy from. “Prices” changes them together."
    return (
        "This is on no equipment list. To open a weapon or armour to everyone who may have another, add that one under "
        "“Open to whoever has one of these on his list”, and tick “Henchmen may carry it” if they may."
    )
