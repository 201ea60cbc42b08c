"""The editor's labels for the sections, keys and verbs of a map pack."""

from campaign.editor.forms import vocabulary as words
from campaign.editor.forms.vocabulary import COMMON, Grouped, Offer, Section, name_of
from campaign.engine.layers import Layer

EVENTS, LAND, TROOPS, SETTINGS = "Dice and events", "The map", "Troops", "Settings"

words.SECTIONS |= {
    "finds": Section("Finds", "find", "Gold, stashes and creatures that wait on the map.", EVENTS),
    "skirmishes": Section("Skirmishes", "skirmish", "Small fights, their special rules and criteria.", EVENTS),
    "forces": Section("Generated forces", "force", "Ambushers, cultists and others that dice make.", EVENTS),
    "weather": Section("Weather", "weather", "What storm and fog do.", EVENTS),
    "cults": Section("Cults", "cult", "Where they rise, their forces and their marks.", EVENTS),
    "terms": Section("Terms of service", "terms", "When a giant or an ogre leaves.", EVENTS),
    "terrains": Section("Terrain", "terrain", "What each costs to enter, and how well it hides.", LAND),
    "landmarks": Section("Landmarks", "landmark", "Their garrisons, siege rules, yields and scores.", LAND),
    "neutrals": Section("Neutral garrisons", "setting", "What they are made of, and asking to pass.", LAND),
    "locations": Section("Location dice", "size of map", "Where an event falls, by the size of the map.", LAND),
    "place_names": Section("Place names", "setting", "What a new map's settlements are called.", LAND),
    "troops": Section("Troops", "troop", "Units and war machines, with points.", TROOPS, ("army_list", "army_lists")),
    "army_lists": Section("Army lists", "army list", "The books that troops and stashes come from.", TROOPS),
    "magic_items": Section("Common magic items", "magic item", "For sale, and found in stashes.", TROOPS),
    "item_categories": Section("Categories of magic item", "category", "Rolled for an uncommon item.", TROOPS),
    "unit_tiers": Section("Tiers", "tier", "Core, special and so on.", TROOPS),
    "season": Section("The campaign", "setting", "Its length, starting points and event table.", SETTINGS),
    "movements": Section("Movement points", "kind of movement", "On foot, mounted and flying.", SETTINGS),
    "marching": Section("Roads, flying and drifting", "setting", "What they cost, and the scatter die.", SETTINGS),
    "sight": Section("Sighting", "setting", "The roll, its range and its modifiers.", SETTINGS),
    "size_bands": Section("Size bands", "size band", "What a sighting tells, and how size helps it.", SETTINGS),
    "supply": Section("Supply", "setting", "How far it reaches, and what hunger costs.", SETTINGS),
    "casualties": Section("Casualties", "setting", "The roll for each model lost.", SETTINGS),
}
words.ONE_OF |= {"levies": "unit", "extras": "extra"}
words.USUAL |= {
    "Terrain": "cost cover closed",
    "Troop": "least strength wounds movement extras",
    "Levy": "troop units models least",
    "Skirmish": "text notes force",
    "Find": "text found",
    "Weather": "text turns halves_movement grounds_flyers sighting",
    "Landmark": "score garrison siege",
    "SizeBand": "modifier",
    "nearest": "where do",
    "each_army": "where do",
    "hirelings": "models terms",
    "skirmish_among": "otherwise",
}
_LABELS = {
    "Season": {
        "turns": "Turns in all",
        "starting_points": "Points that a realm starts with",
        "events": "Event table",
        "begins": "Procedure as each turn begins",
        "ends": "Procedure as each turn ends",
        "rumours_last": "Turns that a rumour lasts|For so long after a find is taken, rivals still see it.",
    },
    "Location": {"across": "Dice for the column", "down": "Dice for the row"},
    "Terrain": {"cost": "Movement points to enter", "closed": "No army can enter", "cover": "To be sighted in it"},
    "Movement": {"points": "Movement points a turn"},
    "Marching": {
        "road_hexes": "Hexes of road for one point",
        "flying_cost": "Points a hex when flying",
        "scatter_hits": "A lost army stays put on a D6 up to",
    },
    "Sight": {
        "needs": "Total needed",
        "range": "Range in hexes",
        "each_hex": "Modifier for each hex of distance",
        "scouts": "Modifier for having scouts",
    },
    "SizeBand": {"least": "From unit strength", "modifier": "To be sighted"},
    "Supply": {
        "reach": "Longest supply line, in movement points",
        "starves_from": "Turns without supply until losses begin",
        "loses": "Models that each unit then loses a turn",
    },
    "Casualties": {"winner_adds": "The winner adds", "dead_up_to": "Dead up to", "out_up_to": "Out of action up to"},
    "Neutrals": {
        "core": "The core tier|A new army of reinforcements needs a unit of it, too.",
        "core_percent": "Least per cent of core",
        "militia_percent": "Least per cent of the core that is militia",
        "permission_on": "Permission is given on a D6 of at least",
    },
    "Landmark": {
        "score": "Counts towards victory",
        "held": "A realm can hold it",
        "settlement": "Gives supply, and takes a garrison",
        "garrison": "Points of its neutral garrison|Such as 6D6x100.",
        "bars_the_way": "Closed while neutral",
        "siege": "Special rules when it is attacked",
        "yields": "Points that it pays a turn",
        "searched": "For the first army to search it",
    },
    "Tier": {"character": "These are characters"},
    "ArmyList": {"rolled": "Can come up as a random army list"},
    "Extra": {"each": "The points are for each model"},
    "Troop": {
        "points": "Points a model",
        "least": "Smallest unit",
        "strength": "Unit strength a model",
        "wounds": "Wounds a model",
        "marks": "Points for each of a cult's marks",
    },
    "Force": {"levies": "Units"},
    "Levy": {
        "troop": "Troop|Leave it empty for the daemons of a cult's mark.",
        "units": "How many units|Such as 1 or D6.",
        "models": "Models in each|Such as 3D6.",
        "least": "At least",
        "extras": "Extras, by their ids",
        "extras_from_size": "Extras for a unit of at least this size",
        "on_doubles": "Troop instead, on any double",
        "marked": "Bears the cult's mark",
        "wizard": "Has the mark's lore",
    },
    "Skirmish": {
        "notes": "Special rules",
        "force": "Fought against",
        "most_points": "Most points that a side brings",
        "most_strength": "Most unit strength that a side brings",
        "most_loot": "Most points to be picked up, for each side",
        "to_the_death": "There is no draw",
        "criteria": "Criteria|Which armies it can befall, such as army.on_bridge.",
        "after_battle": "Fought over the casualties of a battle",
        "unopposed": "Instead, if there is no rival",
    },
    "Terms": {
        "leaves_unless_victorious": "Leaves after a battle that is not won",
        "leaves_if_wounded": "Leaves if wounded",
    },
    "Find": {
        "strength": "Must be sighted, as of unit strength",
        "dig_turns": "Turns of digging",
        "diggers_stay": "The digging army must stay",
        "contest": "Skirmish for the sides that reach it",
        "found": "For the army that gets it",
    },
    "Weather": {"turns": "Turns that it lasts", "sighting": "Modifier to sighting"},
    "Mark": {"faces": "Faces of the die", "lore": "Lore|Leave it empty to roll one."},
    "Cult": {
        "seats": "Rises in",
        "targets": "Raids",
        "lores": "Lores to roll among",
        "in_the_streets": "Special rule in a settlement",
        "on_the_road": "Special rule elsewhere",
    },
    "PlaceNames": {"first": "Beginnings", "endings": "Endings, by kind of landmark"},
    "nearest": {"nearest": "Among", "all_tied": "A tie takes them all"},
    "each_army": {"each_army": "Among"},
    "each_unit": {"each_unit": "What happens"},
    "wound_unit": {"wound_unit": "Wounds"},
    "fight_skirmish": {"fight_skirmish": "Skirmish"},
    "skirmish_among": {"skirmish_among": "Skirmishes", "otherwise": "If no criteria are met"},
    "after_movement": {"after_movement": "Procedure"},
    "place_find": {"place_find": "Find", "worth": "Points that it is worth"},
    "hirelings": {"hirelings": "Troop", "terms": "Terms of service"},
    "grant_points": {"grant_points": "Points"},
    "grant_equipment": {"grant_equipment": "Points a model", "models": "Largest unit"},
    "grant_prize": {"grant_prize": "Prize"},
    "raise_horde": {
        "raise_horde": "Name",
        "share": "Each player's points",
        "characters": "Highest roller's characters",
    },
    "reinforce": {"reinforce": "Points"},
    "bring_weather": {"bring_weather": "Weather", "radius": "Radius in hexes"},
    "lose_way": {"lose_way": "The army is lost"},
    "raise_cult": {"raise_cult": "Cult"},
}
words.LABELS |= {f"{owner}.{key}": label for owner, labels in _LABELS.items() for key, label in labels.items()}

words.MENU[COMMON] |= {
    "each_army": Offer("Do something to each army", {"each_army": "armies"}),
    "nearest": Offer("Do something to the nearest army", {"nearest": "armies"}),
    "place_find": Offer("Put a find on the map"),
    "bring_weather": Offer("Bring weather"),
}
words.MENU |= {
    "For an army": {
        "fight_skirmish": Offer("Fight a skirmish"),
        "grant_points": Offer("Gain points to spend"),
        "grant_prize": Offer("Gain a war machine or magic item"),
        "grant_equipment": Offer("Gain equipment"),
        "hirelings": Offer("Gain a unit"),
        "lose_way": Offer("Lose or find the way", {"lose_way": "true"}),
        "each_unit": Offer("Do something to each unit"),
        "wound_unit": Offer("Wound the unit"),
    },
    "For the whole map": {
        "reinforce": Offer("Send reinforcements"),
        "raise_horde": Offer("Raise a horde"),
        "raise_cult": Offer("Raise a cult"),
        "skirmish_among": Offer("Choose a skirmish by its criteria"),
        "after_movement": Offer("Follow a procedure after movement"),
    },
}
ARMIES = {"armies": "The realms' armies", "all_armies": "All armies, with hordes and cults"}
words.OWN_SUGGESTED["map"] = dict.fromkeys(("nearest.nearest", "each_army.each_army"), ARMIES) | {
    "each.each": {"realms": "The realms"}
}


def conditions(rules: Layer) -> Grouped:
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


words.CONDITIONS["map"] = conditions
