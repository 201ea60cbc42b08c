"""What the labels of a map pack share: their groups, and the lists that the editor offers."""

from campaign.engine.packs.labels import Options, name_of
from campaign.engine.packs.layers import Layer

LAND, TROOPS = "The map", "Troops"
ARMY_STEPS, MAP_STEPS = "For an army", "For the whole map"
ARMIES = {"armies": "The realms' armies", "all_armies": "All armies, with hordes and cults"}


def conditions(rules: Layer) -> dict[str, Options]:
    states = {"on_road": "on a road", "on_bridge": "on a bridge", "garrison": "a garrison", "lost": "lost"}
    terrains = {id: name_of(id, terrain).lower() for id, terrain in rules.get("terrains", {}).items()}
    return {
        "The army": {
            "army.strength <= #": "Its unit strength is at most:",
            "army.strength >= #": "Its unit strength is at least:",
            "army.distance <= radius": "It is within the radius",
            "army.distance <= #": "It is within this many hexes of the event:",
            **{f"army.{fact}": f"It is {state}" for fact, state in states.items()},
            **{f"not army.{fact}": f"It is not {state}" for fact, state in states.items()},
            "not army.supplied": "It is out of supply",
        },
        "Its terrain": {f"army.terrain == '{id}'": f"Its terrain is {name}" for id, name in terrains.items()},
        "The dice": {"rolled >= #": "The last roll was at least:", "rolled <= #": "The last roll was at most:"},
    }
