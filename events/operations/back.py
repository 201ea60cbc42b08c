"""A player's Back on a map. Rivals go on giving secret orders, and those neither stop it nor go with it."""

from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlencode

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Member
from campaign.leagues.operations.back import ASK, HASH_SHOWN, Back
from campaign.leagues.operations.undo import Plan, take_back
from campaign.ledger.models import Entry
from campaign.ledger.undoing import changes_of, standing, with_dependents
from events.operations.commanding import realm_to_command
from events.operations.dispatches import SECRET
from events.operations.rewinding import MapRewinder
from events.store import load_world

LONGEST_ACTION = 100  # entries
# What a realm's own action writes. Any other kind is the organiser's, or founds the realm.
_A_PLAYERS = {SECRET, "news", "battle", "result", "award"}


def _plan(member: Member, realm: str, action: int) -> tuple[list[Entry], Entry]:
    """The action's entries, and the one that tells the realm of it."""
    campaign = member.campaign
    span = standing(campaign.pk).filter(number__range=(action, action + LONGEST_ACTION))
    entries = list(span.filter(action=action, actor=member.uuid).order_by("number"))
    if not (own := next((entry for entry in entries if str(entry.audience) == realm), None)):
        raise Refused("That has been taken back already, or was not yours to take back.")
    if any(entry.app_dice for entry in entries):
        raise Refused("The app rolled for that, and its dice stand. Only an organiser can undo them.")
    if any(entry.kind not in _A_PLAYERS or _changes_an_alliance(entry) for entry in entries):
        raise Refused(f"That has no Back. {ASK}")
    bearing = Q(audience=realm) | Q(kind__in=("land", "new-land"))
    if load_world(campaign, "world").phase == "battles":
        bearing |= Q(kind=SECRET)  # where an army stands may have decided a rival's retreat
    numbers = [entry.number for entry in entries]
    if standing(campaign.pk).filter(bearing, number__gt=numbers[-1]).exists() or len(
        with_dependents(campaign.pk, numbers, lambda number: ())
    ) > len(numbers):
        raise Refused(f"It is too late to take that back: more has happened since. {ASK}")
    return entries, own


def _changes_an_alliance(entry: Entry) -> bool:
    """An offer has its own way back, which tells everyone if it makes or breaks an alliance."""
    states = ([(row or {}).get("state", {}) for row in (each.before, each.after)] for each in changes_of(entry))
    return any(before.get("friends") != after.get("friends") for before, after in states)


def back_of(member: Member, realm: str, action: int, to: str) -> Back | None:
    """`to` is the page to show afterwards."""
    try:
        _, own = _plan(member, realm, action)
    except Refused:
        return None
    address = reverse("realm-back", args=[member.campaign.slug, realm, action])
    return Back(own.sentence, f"{address}?{urlencode({'hash': own.hash[:HASH_SHOWN], 'to': to})}")


def last_back(member: Member, realm: str, to: str) -> Back | None:
    last = (
        standing(member.campaign_id).filter(audience=realm).order_by("-number").values_list("action", "actor").first()
    )
    return back_of(member, realm, last[0], to) if last and last[1] == member.uuid else None


def go_back(operation: Operation, realm: str, action: int, hash: str) -> str:
    """Returns what was taken back, which the public entry does not say."""
    entrant = realm_to_command(operation, realm)
    entries, own = _plan(operation.member, realm, action)
    if own.hash[:HASH_SHOWN] != hash:
        raise Refused("That is not in the log, so there is nothing to take back.")
    plan = Plan({entry.number for entry in entries}, entries, [MapRewinder(operation.campaign, action)])
    take_back(operation, plan, f"{entrant} takes back its last action")
    return own.sentence
