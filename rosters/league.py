"""What warbands add to the league: catch-up grants to the purse, and the leading heroes."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import F, QuerySet, Subquery
from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant
from campaign.leagues.season.leaders import Leader, Leaderboard
from campaign.leagues.season.operations.awards import Resource
from rosters.models import Warband, Warrior
from rosters.store import OpenRoster, warband_rules

LEADING_HEROES = 10


def grantable(campaign: Campaign, entrant: Entrant) -> list[Resource]:
    warband = Warband.objects.filter(entrant=entrant, entrant__status=Entrant.Status.ACTIVE).first()
    if warband is None:
        return []
    rules = warband_rules(campaign.stack)
    purse = rules.warbands[warband.type].purse if warband.type in rules.warbands else {}
    why = "a tenth of what the warband began with"
    return [Resource(id, name, purse.get(id, 0) // 10, why) for id, name in rules.resources.items()]


def grant(operation: Operation, entrant: Entrant, amounts: Mapping[str, int]) -> None:
    opened = OpenRoster(operation, entrant.uuid)
    roster = opened.sheet.roster
    if roster.status != Entrant.Status.ACTIVE:
        raise Refused(f"{entrant} are not in the field.")
    for id, amount in amounts.items():
        roster.purse[id] = roster.purse.get(id, 0) + amount
    opened.save()


def with_value(heroes: QuerySet[Warrior], value: F | Subquery) -> QuerySet[Warrior, Any]:
    """The rows that `leaders_among` takes, the highest value first."""
    warband = (f"warband__entrant__{name}" for name in ("name", "kind", "uuid"))
    return (
        heroes.annotate(value=value).order_by("-value", "pk").values_list("name", "title", "count", "value", *warband)
    )


def leaders_among(campaign: Campaign, rows: Iterable[Any]) -> list[Leader]:
    slug = campaign.slug
    return [
        Leader(
            name,
            f"{title}, {warband}{'' if count else ' · no longer with them'}",
            value,
            reverse(kind, args=[slug, id]),
        )
        for name, title, count, value, warband, kind, id in rows
    ]


def _most_experienced(campaign_id: int) -> QuerySet[Warrior, Any]:
    heroes = Warrior.objects.filter(campaign_id=campaign_id, role="hero", experience__gt=0)
    drafts = Entrant.objects.filter(campaign_id=campaign_id, status=Entrant.Status.DRAFT, warband__isnull=False)
    best = heroes.exclude(warband__in=drafts.values("warband")).order_by("-experience", "pk")[:LEADING_HEROES]
    return with_value(Warrior.objects.filter(pk__in=best.values("pk")), F("experience"))


def leading_heroes(campaign: Campaign) -> Leaderboard:
    """The fallen keep their place: it was earned."""
    return Leaderboard(
        "Leading heroes", campaign.rules.terms.xp, leaders_among(campaign, _most_experienced(campaign.pk))
    )
