"""Each player's six-sided dice, counted from the ledger."""

import json
from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from campaign.leagues.models import Campaign, Member
from campaign.leagues.trust.fairness import FACES, Tally, oddity
from campaign.ledger.models import Cancellation, Entry
from campaign.ledger.undoing import UNDO

SOURCES = ("app", "table")


@dataclass(frozen=True)
class Luck:
    source: str
    tally: Tally
    oddity: str


@dataclass(frozen=True)
class Roller:
    """`member` is None for the whole campaign."""

    member: Member | None
    luck: list[Luck]


def count_faces(campaign: Campaign) -> dict[tuple[UUID | None, str], list[int]]:
    """How often each face fell, by who rolled or tapped it in and by its source.

    A roll that a rule had re-rolled still counts: players re-roll bad dice, so leaving those out would flatter them.
    """
    undone = Cancellation.objects.filter(entry=OuterRef("pk"), by__kind=UNDO)
    entries = Entry.objects.filter(Q(app_dice=True) | Q(table_dice=True), chain_id=campaign.pk, audience=None)
    counts: dict[tuple[UUID | None, str], list[int]] = defaultdict(lambda: [0] * len(FACES))
    for actor, payload in entries.exclude(Exists(undone)).values_list("actor", "payload").iterator():
        for line in json.loads(payload)["lines"]:
            if line["kind"] == "roll" and line.get("source") and not line.get("restricted"):
                for sides, face in zip(line.get("sides", ()), line.get("faces", ()), strict=True):
                    if sides == len(FACES):
                        counts[actor, line["source"]][face - 1] += 1
    return dict(counts)


def rollers(campaign: Campaign) -> list[Roller]:
    """The whole campaign, then everyone who has rolled, by name: this is no league table of suspects."""
    counts = count_faces(campaign)
    if not counts:
        return []
    seats = Member.objects.filter(campaign=campaign, uuid__in={actor for actor, _ in counts}).select_related("user")

    def tally(member: Member | None, source: str) -> Tally:
        own = [faces for (actor, by), faces in counts.items() if by == source and (not member or actor == member.uuid)]
        return Tally([sum(faces[face - 1] for faces in own) for face in FACES])

    people = [None, *sorted(seats, key=lambda member: str(member).casefold())]
    tallies = {member: {source: tally(member, source) for source in SOURCES} for member in people}
    tested = sum(each.enough for own in tallies.values() for each in own.values())
    return [
        Roller(member, [Luck(source, each, oddity(each, tested)) for source, each in own.items()])
        for member, own in tallies.items()
    ]
