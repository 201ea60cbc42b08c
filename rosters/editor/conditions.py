"""The conditions that can be picked from a list."""

from campaign.engine.packs.labels import name_of
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.terms import terms_of

WARRIOR = {
    "hero": "$a_hero",
    "henchman": "a henchman",
    "hired": "a hired sword",
    "leader": "the leader",
    "wizard": "a wizard",
    "able": "still standing",
    "alive": "alive",
}


def conditions(rules: Layer) -> dict[str, dict[str, str]]:
    bands, resources = rules["warbands"], rules["resources"]
    borne = {tag for band in bands.values() for key in ("tags", "alignments") for tag in band.get(key, ())}
    tags = {id: name for id, name in rules.get("tags", {}).items() if id in borne}
    amounts = resources | {"rating": "$rating"}
    general = {
        "The $warband is": {f"warband.{id}": f"The $warband is: {name}" for id, name in tags.items()},
        "The $warband is not": {f"not warband.{id}": f"The $warband is not: {name}" for id, name in tags.items()},
        "The $warband has": {
            **{f"warband.{id} >= #": f"It has at least this much {name}:" for id, name in resources.items()},
            "warband.size >= #": "It has at least this many $warriors:",
            "warband.rating >= #": "Its $rating is at least:",
            **{f"warband.{id} < #": f"It has less {name} than:" for id, name in amounts.items()},
            "warband.size < #": "It has fewer $warriors than:",
            "warband.room": "It has room for another $warrior",
            "warband.room_for_hero": "It has room for another $hero",
            "able_heroes": "$A_hero is still standing",
            "leader.able": "The leader is still standing",
            "curses": "It is under a curse",
            "not curses": "It is under no curse",
        },
        "The dice": {
            "rolled >= #": "The last roll was at least:",
            "rolled <= #": "The last roll was at most:",
        },
        "The $warrior in question": {
            **{f"warrior.{id}": f"The $warrior is {words}" for id, words in WARRIOR.items()},
            **{f"not warrior.{id}": f"The $warrior is not {words}" for id, words in WARRIOR.items()},
            "warrior.experience >= #": "The $warrior's $experience is at least:",
        },
    }
    terms = terms_of(rules)
    types = {f"warband.type == '{id}'": f"Its type is {name_of(id, band)}" for id, band in bands.items()}
    worded = {
        terms.fill(group): {test: terms.fill(label) for test, label in tests.items()}
        for group, tests in general.items()
    }
    return worded | {terms.fill("The $warband's type"): types}
