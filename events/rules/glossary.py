"""The names that a map pack's expressions may use. `things.py` gives them their values."""

from collections.abc import Mapping

from campaign.engine.expressions.glossary import TEXT, Glossary, Meaning, list_of


def map_glossary(base: Glossary, terrains: Mapping[str, str]) -> Glossary:
    names = {
        "place": Meaning("the event's hex", kind=TEXT),
        "armies": Meaning("the realms' armies", kind=list_of("army")),
        "all_armies": Meaning("the armies on the map", kind=list_of("army")),
        "realms": Meaning("the realms", kind=list_of("realm")),
        "army": Meaning("the army", kind="army", in_runs=True),
        "unit": Meaning("the unit", kind="unit", in_runs=True),
        "realm": Meaning("the realm", kind="realm", in_runs=True),
        "radius": Meaning("the radius", in_runs=True),
        "worth": Meaning("what the find is worth", in_runs=True),
    }
    named = {"name": Meaning("{who}'s name", kind=TEXT)}
    sized = named | {
        "strength": Meaning("{who}'s unit strength"),
        "models": Meaning("the number of {who}'s models"),
        "points": Meaning("{who}'s points"),
    }
    army = {
        "units": Meaning("{who}'s units", kind=list_of("unit")),
        "distance": Meaning("{who}'s distance in hexes from the event"),
        "terrain": Meaning("{who}'s terrain", kind=TEXT, ids=terrains),
        "on_road": Meaning(clause="{who} [is|is not] on a road"),
        "on_bridge": Meaning(clause="{who} [is|is not] on a bridge"),
        "garrison": Meaning(clause="{who} [is|is not] a garrison"),
        "lost": Meaning(clause="{who} [is|is not] lost"),
        "supplied": Meaning(clause="{who} [is|is not] in supply"),
    }
    realm = {"points": Meaning("{who}'s unspent points"), "armies": Meaning("{who}'s armies", kind=list_of("army"))}
    facts = {"army": sized | army, "unit": sized, "realm": named | realm}
    return Glossary(base.names | names, base.facts | facts, base.phrases)
