"""Back: a player takes back their own last action, while nothing depends on it.

An action is all the entries of one operation, and goes by the number of the first.
"""

from dataclasses import dataclass

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Award, Campaign, Entrant, Member, Round, Witness
from campaign.leagues.operations.undo import Plan, plan_undo, take_back
from campaign.ledger.models import Entry
from campaign.ledger.undoing import changes_of, standing

ASK = "An organiser can undo it from the log."
LONGEST_ACTION = 2000  # entries; it bounds the search for an action's last one
HASH_SHOWN = 12
_RUNNING_THE_LEAGUE = {model.record_kind for model in (Campaign, Member, Round, Award, Witness)}


@dataclass(frozen=True)
class Back:
    """What `leagues/back.html` needs to show the button. Its form is sent to `url`."""

    sentence: str
    url: str


def plan_back(member: Member, action: int) -> Plan:
    """What taking back the action would undo, which is never more than the action. Raises `Refused` with the cause."""
    campaign = member.campaign
    span = standing(campaign.pk).filter(number__range=(action, action + LONGEST_ACTION))
    entries = list(span.filter(action=action, actor=member.uuid).order_by("number"))
    if not entries:
        raise Refused("That has been taken back already.")
    if any(entry.app_dice for entry in entries):
        raise Refused("The app rolled for that, and its dice stand. Only an organiser can undo them.")
    subjects = {subject for entry in entries for subject in entry.content["about"]}
    if not subjects or any(entry.audience or _runs_the_league(entry) for entry in entries):
        raise Refused(f"That has no Back. {ASK}")
    numbers = [entry.number for entry in entries]
    if Witness.objects.filter(campaign=campaign, entry__in=numbers).exists():
        raise Refused("Those dice have been witnessed. Only an organiser can undo them.")
    # More rests on an action than the rows show: a sword that was bought and then fought with is never touched again.
    entrants = list(Entrant.objects.filter(campaign=campaign, uuid__in=subjects).values_list("uuid", flat=True))
    since = standing(campaign.pk).filter(number__gt=numbers[-1])
    if later := since.filter(mentions__subject__in=[member.uuid, *(entrants or subjects)]).order_by("number").first():
        raise _too_late(later)
    plan = plan_undo(campaign, numbers)
    if more := [entry for entry in plan.entries if entry.number not in numbers]:
        raise _too_late(more[0])
    return plan


def _runs_the_league(entry: Entry) -> bool:
    return any(
        change.kind in _RUNNING_THE_LEAGUE or (change.kind == Entrant.record_kind and "player" in (change.before or {}))
        for change in changes_of(entry)
    )


def _too_late(later: Entry) -> Refused:
    what = "More has happened since" if later.audience else f"This has happened since: “{later.sentence}”"
    return Refused(f"It is too late to take that back. {what}. {ASK}")


def go_back(operation: Operation, action: int, hash: str) -> Entry:
    """`hash` begins that of the action's first entry: after a restore, its number may be another action's."""
    first = Entry.objects.filter(chain_id=operation.campaign.pk, number=action).first()
    if first is None or first.hash[:HASH_SHOWN] != hash:
        raise Refused("That is not in the log, so there is nothing to take back.")
    if first.actor != operation.member.uuid:
        raise PermissionDenied("Only whoever entered that can take it back.")
    plan = plan_back(operation.member, action)
    return take_back(operation, plan, f"Taken back: {plan.entries[0].sentence}")


def back_of(member: Member, action: int, to: str = "") -> Back | None:
    """None if the member cannot take the action back. `to` is the page to show afterwards, by default the log."""
    if not member.may_play:
        return None
    try:
        first = plan_back(member, action).entries[0]
    except Refused:
        return None
    address = reverse("take-back", args=[member.campaign.slug, action])
    return Back(first.sentence, f"{address}?{urlencode({'hash': first.hash[:HASH_SHOWN], 'to': to})}")


def offer_back(request: HttpRequest, operation: Operation, said: str, to: str) -> None:
    """Say what the operation did, with a Back button if it has one. Call it last, when nothing more can be refused."""
    back = back_of(operation.member, operation.ledger.action, to)
    messages.success(request, said, extra_tags=back.url if back else "")
