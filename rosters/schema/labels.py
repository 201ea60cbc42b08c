"""What the labels of a pack for warbands share: their groups, and the lists that the editor offers."""

from campaign.engine.packs.labels import Options, name_of
from campaign.engine.packs.layers import Layer

GEAR, FIGHTERS = "Gear and prices", "$Warbands and $fighters"
WARRIOR_STEPS, GEAR_STEPS, SEQUENCE_STEPS = "$Warriors", "Gear and trade", "Running the sequence"
FORMULA = "A sum, such as: sum(w.rating for w in warriors). It may use + - * and //, which divides and rounds down."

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
    found = {id: f"{name_of(id, kind)} ({whose})" for whose, kinds in reversed(lists) for id, kind in kinds.items()}
    return dict(sorted(found.items(), key=lambda option: option[1]))


def on_lists(rules: Layer, id: str) -> str:
    if count := sum(id in listed for listed in rules.get("equipment_lists", {}).values()):
        where = "1 equipment list" if count == 1 else f"{count} equipment lists"
        return f"This also has a price on {where}, which new warbands buy from. “Prices” changes them together."
    return "This is on no equipment list. Add a weapon or armour to a list, so that its fighters may carry it."
