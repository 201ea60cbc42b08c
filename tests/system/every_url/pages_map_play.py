from dataclasses import replace

from campaign.leagues.acting import acting
from campaign.leagues.models import Battle
from events.operations.commanding import answer_task
from events.operations.results import action_of
from events.rules.tasks import Outcome, report_fight
from tests.support.theatre import RED_CITY, Theatre
from tests.system.every_url.expectations import MEMBERS, NOBODY, ORGANISER, OWNER, PLAYERS, WHY, Page

RATS = 13


def pages(c):
    """Turn 2. The owner's realm has fought a battle, and its pickets have a skirmish to play."""
    seats = c.another("map-campaign")
    war = Theatre(seats.organiser, seats.owner, seats.opponent)
    fight, red = war.meet(), war.red
    with acting(war.ann) as operation:
        answer_task(operation, red, fight.id, lambda scene: report_fight(scene, red, fight.id, Outcome(1)))
    host, reserve, _ = (war.army(red, *each) for each in (("Host", 30), ("Reserve", 30), ("Pickets", 10)))
    [rats] = war.advance(RATS).tasks.values()
    unit, picket = war.named("Host").units[0].id, war.named("Pickets").units[0].id
    arms, troops = {"name": "Green", "colour": "green", "charge": "star"}, {"archers:models": 10}
    orders = [{"do": "march", "army": host, "at": "5,5"}, {"do": "ally", "other": war.blue, "on": "yes"}]
    changes = [{"do": "enlarge", "unit": unit, "models": 1}, {"do": "merge", "into": reserve}]
    desk = [{"do": "advance"}, {"do": "points", "realm": red, "points": 5} | WHY, {"do": "withdraw", "realm": red}]
    battle = Battle.objects.get(campaign=war.campaign)
    found = {
        "map": Page(MEMBERS),
        "turn-report": Page(MEMBERS, about=[1]),
        "map-battle": Page(MEMBERS, about=[battle.uuid]),
        "put-right": Page(ORGANISER, ORGANISER, [action_of(battle)], [{"winner": "draw"} | WHY]),
        "turn-desk": Page(ORGANISER, ORGANISER, forms=desk),
        # The owner has a realm already, and is sent to it.
        "new-realm": Page(PLAYERS, ORGANISER, forms=[arms | {"player": seats.rival.uuid}], also=(302,)),
        "realm": Page(MEMBERS, about=[red]),
        "restyle-realm": Page(OWNER, OWNER, [red], [arms]),
        "give-orders": Page(NOBODY, OWNER, [red], orders),
        # Only whoever entered it can take it back, and only with its hash.
        "realm-back": Page(NOBODY, OWNER, [red, action_of(battle)]),
        "raise-army": Page(OWNER, OWNER, [red], [{"name": "Levy", "at": str(RED_CITY)} | troops]),
        "army": Page(OWNER, OWNER, [red, host], changes),
        "recruit": Page(OWNER, OWNER, [red, host], [troops]),
        "split-army": Page(OWNER, OWNER, [red, host], [{"name": "Half", f"unit-{unit}": 15}]),
        "correct-army": Page(ORGANISER, ORGANISER, [red, host], [{"at": str(RED_CITY), f"unit-{unit}": 15} | WHY]),
        "task": Page(OWNER, OWNER, [red, rats.id], [{"winner": 0, f"unit-{picket}": 1}]),
    }
    return {name: replace(page, slug=seats.slug) for name, page in found.items()}
