"""Operations for one realm. The rules do the work; these check who is asking, and log it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from campaign.engine.errors import Refused
from campaign.engine.questions import fair_die
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant
from campaign.leagues.operations.guards import require_open
from events.league import realms_of, record_battle
from events.operations.dispatches import publish
from events.operations.oversight import require_command
from events.rules import realms
from events.rules.scene import MapScene
from events.rules.state import Report
from events.store import Die, OpenMap

Deed = Callable[[MapScene], list[Report]]


def realm_to_command(operation: Operation, realm: str) -> Entrant:
    entrant = realms_of(operation.campaign).get(realm)
    if entrant is None or entrant.status != Entrant.Status.ACTIVE:
        raise Refused("There is no such realm on this map.")
    require_command(operation, entrant)
    require_open(operation.campaign)
    return entrant


def command(
    operation: Operation, realm: str, deed: Deed, about: Iterable[str] = (), die: Die = fair_die
) -> list[Report]:
    """Do something for a realm. `about` are the ids of the armies concerned."""
    realm_to_command(operation, realm)
    opened = OpenMap(operation, die)
    reports = deed(opened.scene)
    publish(opened, reports, by=realm, about=about)
    return reports


def offer_alliance(operation: Operation, realm: str, other: str, on: bool) -> list[Report]:
    """The other realm finds an offer on its page. An entry for each of the two would show everyone who is courting."""

    def offer(scene: MapScene) -> list[Report]:
        reports = realms.offer_alliance(scene, realm, other, on)
        return [replace(report, audience=report.audience and (realm,)) for report in reports]

    return command(operation, realm, offer)


def answer_task(operation: Operation, realm: str, task: str, deed: Deed, die: Die = fair_die) -> list[Report]:
    realm_to_command(operation, realm)
    opened = OpenMap(operation, die)
    due = opened.scene.task(realm, task)
    reports = deed(opened.scene)
    publish(opened, reports, by=realm)
    if due.kind == "battle" and all(report.kind != "waived" for report in reports):
        record_battle(operation, due)
    return reports
