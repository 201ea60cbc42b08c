"""The ledger as a member reads it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils.functional import cached_property

from campaign.engine.story import Line
from campaign.leagues.models import Campaign, Entrant, Member, Round, Side, Witness
from campaign.ledger.models import CANCELLED_BY, Entry, Mention, cancelled_by, recorded_models

GLANCE = 4
WHY_NOT_EVERYTHING = (
    "This campaign has secrets that you may not see. An organiser can switch on the all-seeing view, "
    "which the log records."
)
# What `_annotated` gives, for the campaign's page: the ORM takes a tenth of that page's time to build it.
_LATEST = f"""
    SELECT entry.*, ({CANCELLED_BY}) AS cancelled_by, (
        SELECT member_id FROM leagues_witness WHERE campaign_id = entry.chain_id AND entry = entry.number
    ) AS witness
    FROM ledger_entry AS entry WHERE chain_id = %s ORDER BY number DESC LIMIT %s
"""


@dataclass(frozen=True)
class LogEntry:
    """An entry with what it takes to show it. `cancelled_by` is the number of the entry that took it back."""

    entry: Entry
    campaign: Campaign
    who: str
    cancelled_by: int | None
    witness: str = ""

    @property
    def number(self) -> int:
        return self.entry.number

    @cached_property
    def at(self) -> datetime:
        return self.entry.at.astimezone(ZoneInfo(self.campaign.time_zone))

    @property
    def day(self) -> date:
        return self.at.date()

    @property
    def moment(self) -> str:
        return self.at.isoformat()

    @property
    def clock(self) -> str:
        return f"{self.at:%H:%M}"

    @property
    def sentence(self) -> str:
        return self.entry.sentence

    @property
    def lines(self) -> list[Line]:
        return self.entry.lines

    @property
    def flagged(self) -> bool:
        return bool(self.entry.content["flagged"])

    @property
    def url(self) -> str:
        return reverse("entry", args=[self.campaign.slug, self.number])

    @property
    def cancelled_url(self) -> str:
        return reverse("entry", args=[self.campaign.slug, self.cancelled_by])

    @property
    def table_rolls(self) -> list[Line]:
        return [line for line in self.lines if line.source == "table"]

    @cached_property
    def highlights(self) -> list[Line]:
        """The first rolls and outcomes, for a list with no room for the whole story."""
        rolls = [line for line in self.lines if line.kind == "roll"]
        outcomes = [line for line in self.lines if line.kind == "note" and line.tone != "plain"]
        return [*rolls[: GLANCE // 2], *outcomes[: GLANCE // 2]]


def readable_by(member: Member) -> QuerySet[Entry]:
    """A secret is for its entrant's player, and for whomever the game opens it to: an organiser may be a rival too."""
    entries = Entry.objects.filter(chain_id=member.campaign_id)
    if member.campaign.game.sees_secrets(member):
        return entries
    return entries.filter(Q(audience=None) | Q(audience__in=Entrant.objects.filter(player_id=member.pk).values("uuid")))


def may_see_everything(member: Member) -> bool:
    secrets = Entry.objects.filter(chain_id=member.campaign_id, audience__isnull=False)
    return not secrets.exclude(Exists(readable_by(member).filter(pk=OuterRef("pk")))).exists()


def newest_first(entries: QuerySet[Entry], chain_id: int, about: UUID | None, before: int | None) -> QuerySet[Entry]:
    """Those about a subject, if one is given, and before the entry with that number."""
    if about is None:
        return (entries if before is None else entries.filter(number__lt=before)).order_by("-number")
    # In one chain, ids rise as numbers do. So the index of mentions has them in order, and nothing need be sorted.
    wanted = Q(mentions__subject=about)
    if before is not None:
        earlier = Entry.objects.filter(chain_id=chain_id, number__lt=before).order_by("-number")
        wanted &= Q(mentions__entry_id__lte=Subquery(earlier.values("pk")[:1]))
    return entries.filter(wanted).order_by("-mentions__entry_id")


def mentioning(subject: UUID) -> Exists:
    return Exists(Mention.objects.filter(entry=OuterRef("pk"), subject=subject))


def entries_for(
    member: Member,
    about: UUID | str | None = None,
    before: int | None = None,
    limit: int = 50,
    people: Iterable[Member] | None = None,
) -> list[LogEntry]:
    """Newest first, for the template `audit/entries.html`. `before` is an entry's number.

    Takes two queries, or one if the caller has all the campaign's `people` to hand.
    """
    if about is None and before is None:
        latest = list(Entry.objects.raw(_LATEST, [member.campaign_id, limit]))
        if not any(entry.audience for entry in latest):
            return _shown(member.campaign, latest, people)
    entries = newest_first(readable_by(member), member.campaign_id, UUID(str(about)) if about else None, before)
    return log_entries(member.campaign, entries, limit, people)


def entry_for(member: Member, number: int) -> LogEntry | None:
    return next(iter(log_entries(member.campaign, readable_by(member).filter(number=number), 1)), None)


def names_of(campaign: Campaign, ids: list[str]) -> dict[str, str]:
    """What the rows with these UUIDs are called now. Secret rows, and those with no name, are left out."""
    names: dict[str, str] = {}
    for model in recorded_models():
        if not model.secret and (column := model.record_columns().get("name")):
            rows = model._default_manager.filter(**{model.chain_field: campaign.pk}, uuid__in=ids)
            names |= {str(uuid): name for uuid, name in rows.values_list("uuid", column) if name}
    for member in Member.objects.filter(campaign=campaign, uuid__in=ids).select_related("user"):
        names[str(member.uuid)] = str(member)
    for uuid, number in Round.objects.filter(campaign=campaign, uuid__in=ids).values_list("uuid", "number"):
        names[str(uuid)] = f"Round {number}"
    sides = Side.objects.filter(campaign=campaign, battle__uuid__in=ids).order_by("pk")
    for battle, name in sides.values_list("battle__uuid", "name"):
        names[str(battle)] = f"{names[str(battle)]} v {name}" if str(battle) in names else name
    return names


def log_entries(
    campaign: Campaign, entries: QuerySet[Entry], limit: int, people: Iterable[Member] | None = None
) -> list[LogEntry]:
    """The first of these entries, in their own order. Takes as many queries as `entries_for`."""
    return _shown(campaign, list(_annotated(campaign.pk, entries)[:limit]), people)


def _annotated(campaign_id: int, entries: QuerySet[Entry]) -> QuerySet[Entry]:
    witness = Witness.objects.filter(campaign_id=campaign_id, entry=OuterRef("number")).values("member")
    return entries.annotate(cancelled_by=cancelled_by(), witness=Subquery(witness))


def _shown(campaign: Campaign, found: list[Any], people: Iterable[Member] | None) -> list[LogEntry]:
    actors, witnesses = {entry.actor for entry in found}, {entry.witness for entry in found}
    if people is None:
        concerned = Q(uuid__in=actors) | Q(pk__in=witnesses - {None})
        people = Member.objects.filter(concerned, campaign=campaign).select_related("user")
    names = {key: str(each) for each in people for key in (each.uuid, each.pk) if key in actors or key in witnesses}
    return [
        LogEntry(entry, campaign, names.get(entry.actor, ""), entry.cancelled_by, names.get(entry.witness, ""))
        for entry in found
    ]
