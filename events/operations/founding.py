"""Operations on a realm as a whole: founding it, its name and banner, and its leaving."""

from uuid import uuid4

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.members.operations import current
from campaign.leagues.models import Entrant, Member
from campaign.leagues.operations.guards import require_open, require_running
from events.league import REALM, realms_of
from events.models import Heraldry, Overseer
from events.operations.commanding import realm_to_command
from events.operations.dispatches import publish
from events.rules import realms
from events.rules.forces.units import tidy_text
from events.rules.state import Report
from events.store import OpenMap
from events.terrain.heraldry import CHARGES, COLOURS


def found_realm(operation: Operation, name: str, colour: str, charge: str, player: Member | None = None) -> Entrant:
    """For the member, or by an organiser for another `player`. It takes the first starting place that is free."""
    campaign = operation.campaign
    require_open(campaign)
    player = current(operation, player) if player else operation.member
    if player != operation.member:
        operation.require_organiser()
    if player.spectates:
        raise Refused(f"{player} is a spectator. Make them a player first.")
    if ruled := player.entrants.filter(status=Entrant.Status.ACTIVE).first():
        raise Refused(f"{player} rules {ruled} already, and a player has one realm.")
    opened = OpenMap(operation)
    entrant = Entrant(campaign=campaign, uuid=uuid4(), kind=REALM, player=player, status=Entrant.Status.ACTIVE)
    _blazon(operation, entrant, name, colour, charge)
    for overseer in Overseer.objects.filter(member=player):
        operation.ledger.delete(overseer)
    id = str(entrant.uuid)
    reports = [Report("realm", f"{entrant} is founded", None, []), *realms.found_realm(opened.scene, id, entrant.name)]
    if player.organises:
        reports.append(Report("realm", "Its player is an organiser, whose all-seeing view is off from now.", None, []))
    publish(opened, reports, kind="realm", by=id)
    entrant.refresh_from_db()
    return entrant


def restyle_realm(operation: Operation, realm: str, name: str, colour: str, charge: str) -> None:
    entrant, opened = realm_to_command(operation, realm), OpenMap(operation)
    was = entrant.name
    _blazon(operation, entrant, name, colour, charge)
    if operation.ledger.unlogged:
        opened.scene.realm(realm).name = entrant.name
        sentence = f"{was} has a new banner" if was == entrant.name else f"{was} is now called {entrant}"
        publish(opened, [Report("realm", sentence, None, [])], kind="realm", by=realm)


def withdraw_realm(operation: Operation, realm: str) -> None:
    require_running(operation)
    opened = OpenMap(operation)
    reports, entrant = realms.withdraw_realm(opened.scene, realm), realms_of(operation.campaign)[realm]
    entrant.status = Entrant.Status.RETIRED
    operation.ledger.save(entrant)
    publish(opened, reports, kind="realm", by=realm)


def _blazon(operation: Operation, entrant: Entrant, name: str, colour: str, charge: str) -> None:
    campaign, entrant.name = operation.campaign, tidy_text(name, "The realm's name")
    if colour not in COLOURS or charge not in CHARGES:
        raise Refused("Choose a colour and a charge for the banner.")
    others = Heraldry.objects.filter(campaign=campaign, entrant__status=Entrant.Status.ACTIVE)
    for other in others.exclude(entrant__uuid=entrant.uuid).select_related("entrant"):
        if other.entrant.name.casefold() == entrant.name.casefold():
            raise Refused(f"There is a realm called {other.entrant} already.")
        # The charge is what tells banners apart for someone who cannot tell their colours.
        if other.colour == colour or other.charge == charge:
            taken = f"colour {COLOURS[colour]}" if other.colour == colour else f"charge {CHARGES[charge]}"
            raise Refused(f"{other.entrant} has the {taken} already. Choose another.")
    entrant.description = f"{COLOURS[colour]} {CHARGES[charge].lower()}"
    operation.ledger.save(entrant)
    arms = Heraldry.objects.filter(entrant=entrant).first() or Heraldry(campaign=campaign, entrant=entrant)
    arms.colour, arms.charge = colour, charge
    operation.ledger.save(arms)
