"""What banners and markers can look like. The charge tells sides apart without the colour.

The shapes are in templates/events/map/symbols.html and the tints in static/events/map.css, under these ids.
"""

from events.terrain.picture import Side

COLOURS = {
    "crimson": "Crimson",
    "azure": "Azure",
    "gold": "Gold",
    "purple": "Purple",
    "green": "Green",
    "orange": "Orange",
    "teal": "Teal",
    "rose": "Rose",
    "sable": "Sable",
    "silver": "Silver",
    "navy": "Navy",
    "russet": "Russet",
}
CHARGES = {
    "cross": "Cross",
    "crown": "Crown",
    "star": "Star",
    "crescent": "Crescent",
    "hammer": "Hammer",
    "tower": "Tower",
    "chevrons": "Chevrons",
    "sun": "Sun",
    "sword": "Sword",
    "chequers": "Chequers",
    "eagle": "Eagle",
    "waves": "Waves",
    "saltire": "Saltire",
    "chalice": "Chalice",
}
# For powers that no player leads, so not offered to realms.
WILD_COLOURS = ("bile", "warp", "ash")
WILD_CHARGES = ("tusks", "eye", "skull", "unknown")
MARKS = ("battle", "gold", "digging", "stash", "giant", "hire", "plague", "grave", "cult", "start", "event")

UNKNOWN = Side("Unknown", "ash", "unknown")


def arms(number: int) -> tuple[str, str]:
    """A colour and a charge for the realm of this number, from 0."""
    return list(COLOURS)[number % len(COLOURS)], list(CHARGES)[number % len(CHARGES)]
