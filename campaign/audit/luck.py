"""Each player's six-sided dice, counted from the ledger."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.audit.fairness import FACES, Tally, oddity
from campaign.leagues.models import Campaign, Member
from campaign.ledger.models import Cancellation, Entry
from campaign.ledger.undoing import UNDO

SOURCES = ("app", "table")
STRETCH = 4_000  # entries that are counted together, and once
Faces = Counter[tuple[UUID | None, str, int]]  # by who rolled, the source and the face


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
    entries = Entry.objects.filter(chain_id=campaign.pk)
    ends = entries.filter(number__in=range(STRETCH, campaign.chain.length + 1, STRETCH)).order_by("number")
    faces: Faces = Counter()
    counted = 0
    for counted, hash in ends.values_list("number", "hash"):
        faces.update(_faces_in_stretch(campaign.pk, counted, hash))
    # Undos are read first, so that an entry written meanwhile is never taken off without having been counted.
    undos = Cancellation.objects.filter(by__chain_id=campaign.pk, by__kind=UNDO)
    faces.subtract(_faces_in(Entry.objects.filter(pk__in=undos.values("entry"))))
    faces.update(_faces_in(entries.filter(number__gt=counted)))
    rolled = {(actor, source) for actor, source, _ in +faces}
    return {(actor, source): [faces[actor, source, face] for face in FACES] for actor, source in rolled}


@lru_cache(maxsize=512)
def _faces_in_stretch(chain_id: int, last: int, hash: str) -> Faces:
    """The `hash` of its last entry covers every entry of the stretch, so what is remembered cannot go stale."""
    return _faces_in(Entry.objects.filter(chain_id=chain_id, number__range=(last - STRETCH + 1, last)))


def _faces_in(entries: QuerySet[Entry]) -> Faces:
    thrown = entries.filter(Q(app_dice=True) | Q(table_dice=True), audience=None)
    return Counter(
        (actor, line["source"], face)
        for actor, payload in thrown.values_list("actor", "payload")
        for line in json.loads(payload)["lines"]
        if line["kind"] == "roll" and line.get("source") and not line.get("restricted")
        for sides, face in zip(line.get("sides", ()), line.get("faces", ()), strict=True)
        if sides == len(FACES)
    )


def rollers(campaign: Campaign) -> list[Roller]:
    """The whole campaign, then everyone who has rolled, by name: this is no league table of suspects."""
    counts = count_faces(campaign)
    if not counts:
        return []
    everyone = Member.objects.filter(campaign=campaign).select_related("user")
    person: dict[UUID | None, UUID] = {other.uuid: other.merged_into or other.uuid for other in everyone}
    rolled = {person.get(actor) for actor, _ in counts}
    members = [other for other in everyone if other.uuid in rolled]

    def tally(member: Member | None, source: str) -> Tally:
        own = [
            faces
            for (actor, by), faces in counts.items()
            if by == source and (not member or person.get(actor) == member.uuid)
        ]
        return Tally([sum(faces[face - 1] for faces in own) for face in FACES])

    people = [None, *sorted(members, key=lambda member: str(member).casefold())]
    tallies = {member: {source: tally(member, source) for source in SOURCES} for member in people}
    tested = sum(each.enough for own in tallies.values() for each in own.values())
    return [
        Roller(member, [Luck(source, each, oddity(each, tested)) for source, each in own.items()])
        for member, own in tallies.items()
    ]
