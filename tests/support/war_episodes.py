"""Things that several tests bring about in a small war."""

from campaign.leagues.acting import acting
from campaign.leagues.season.standings import standings
from events.operations.commanding import answer_task
from events.rules.tasks import Outcome, report_fight
from events.terrain.hexes import Hex
from tests.support.theatre import BLUE_CITY

DEFENDER, ATTACKER = 0, 1


def enter(war, task, winner, losses=(), dice=()):
    """Red's player enters it. `losses` are by army. Returns the action's number."""
    outcome = Outcome(winner, {war.named(name).units[0].id: number for name, number in dict(losses).items()})
    faces = iter(dice)
    with acting(war.ann) as operation:
        answer_task(
            operation,
            war.red,
            task.id,
            lambda scene: report_fight(scene, war.red, task.id, outcome),
            lambda _: next(faces),
        )
        return operation.ledger.action


def wrongly_won(war):
    """Red is entered as the winner. Each side has six down, and throws 1 to 6."""
    return enter(war, war.meet(), ATTACKER, {"Red Host": 6, "Blue Host": 6}, [1, 2, 3, 4, 5, 6] * 2)


def count(war, name):
    """Alive, out of action, and dead."""
    army = war.named(name)
    dead = sum(unit.models for unit in war.world.realms[army.realm].fallen)
    return army.units[0].living, army.units[0].recovering, dead


def storm_the_city(war):
    host = war.army(war.red, "Red Host", at=Hex(10, 5))
    war.army(war.blue, "Blue Host")
    war.advance()
    war.order(war.red, host, BLUE_CITY)
    [task] = war.advance().tasks.values()
    return task


def table(war):
    return {each.entrant.name: (each.points, each.rating, each.record) for each in standings(war.campaign)}


def undo(war, name, *args):
    page = war.get(war.organiser, name, *args)
    return war.post(war.organiser, name, *args, reason="A slip", previewed=page.context.get("previewed", ""))


HORDE, REINFORCEMENTS, RATS, SKIRMISH, STORM, FOG = 21, 24, 13, 44, 31, 51
