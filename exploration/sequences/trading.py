"""Offers between two entrants. Each is an errand that waits for the other player, and is applied in one entry."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import QuerySet

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Entrant
from exploration.models import Sequence
from exploration.sequences import running
from exploration.sequences.playing import NO_BATTLE, task
from rosters.models import Warband
from rosters.store import find_warband, load_sheet
from rosters.verbs.trading import Lot, tradable

MOST_OFFERS = 10
TRADED = ("gold", "treasure")


def as_opponent(id: object, name: str, warband: Warband | None) -> dict[str, object]:
    """What rules know of another side. A guest has no roster on file."""
    on_file, tags = (str(warband.uuid), list(warband.tags)) if warband else (None, [])
    return {"id": str(id), "warband": on_file, "name": name, "leader": name, "kin": name, "tags": tags}


def make_offer(operation: Operation, warband: Warband, rival: Warband, due: dict[str, Any], about: str) -> Sequence:
    """`due` is the task that puts it to the rival, who is its `opponent`."""
    warband, rival = (find_warband(operation.campaign, each.uuid) for each in (warband, rival))
    operation.require_control(warband.entrant)
    terms = operation.campaign.rules.terms
    if rival.pk == warband.pk or {warband.entrant.status, rival.entrant.status} != {Entrant.Status.ACTIVE}:
        raise Refused(terms.fill("A trade is between two $warbands that have mustered."))
    if open_offers(warband).count() >= MOST_OFFERS:
        raise Refused(terms.fill(f"$A_warband has at most {MOST_OFFERS} offers open. Withdraw one first."))
    known = NO_BATTLE | {"opponents": [as_opponent(rival.uuid, rival.entrant.name, rival)], "trade": about}
    due["values"]["opponent"] = {"kind": "opponent", "id": str(rival.uuid)}
    offer = running.start(operation, warband, Sequence.Kind.ERRAND, [due], battle=known)
    if offer.finished and offer.runs.filter(changes=[]).exists():
        # The rules would not put it to them. Refusing takes back the entry that said so.
        raise Refused(" ".join(told(offer)))
    return offer


def offer_barter(
    operation: Operation,
    warband: Warband,
    rival: Warband,
    offered: Collection[str],
    asked: Collection[str],
    pays: Mapping[str, int],
) -> Sequence:
    """Items are given by id. What the warband `pays` is by resource, and with a minus it is asked for."""
    if not (sheet := load_sheet(operation.campaign, warband)).rules.numbers.get("trades"):
        raise Refused("This league does not allow trades. An organiser can switch them on, under Set up the season.")
    given, wanted = (
        Lot(
            each,
            [item for item in tradable(each) if item.id in ids],
            {id: sign * amount for id, amount in pays.items()},
        )
        for each, ids, sign in ((sheet, offered, 1), (load_sheet(operation.campaign, rival), asked, -1))
    )
    if not (offered or asked or any(pays.values())):
        raise Refused("Offer something, or ask for something.")
    if shortfall := given.shortfall or wanted.shortfall:
        raise Refused(shortfall)
    step = {"barter": "offered", "for": "asked", "pays": {id: str(amount) for id, amount in pays.items()}}
    written = {"title": "{warband.name} offer {opponent.name} a trade", "do": [step]}
    due = task("", "barter", {"offered": list(offered), "asked": list(asked)}) | {"written": written}
    return make_offer(operation, warband, rival, due, f"{given} for {wanted}")


def told(sequence: Sequence) -> list[str]:
    stories = sequence.runs.order_by("position").values_list("story", flat=True)
    return [line["text"] for story in stories for line in story if line["kind"] == "note"]


def open_offers(warband: Warband) -> QuerySet[Sequence]:
    return warband.sequences.filter(finished=None, battle__has_key="trade").select_related("waiting_on").order_by("pk")


def withdraw(operation: Operation, sequence: Sequence) -> None:
    """Drop an offer, or a marker tapped by mistake. Nothing of it is in the ledger yet, so nothing is logged."""
    operation.require_control(sequence.warband.entrant)
    current = Sequence.objects.filter(pk=sequence.pk, finished=None, runs=None)
    if not (sequence.battle.keys() & {"trade", "marker"} and current.exists()):
        raise Refused("That has been answered already, so it cannot be taken back here.")
    sequence.delete()
