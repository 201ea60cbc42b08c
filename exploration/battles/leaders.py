"""What battles add to the league: the Heroes who have downed the most enemies, and the leaders who were felled."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Min, OuterRef, QuerySet, Subquery, Sum

from campaign.leagues.models import Campaign, Side
from campaign.leagues.season.leaders import Leaderboard
from exploration.models import Kills, Tally
from rosters.league import LEADING_HEROES, leaders_among, with_value
from rosters.models import Warrior


def _deadliest(campaign_id: int) -> QuerySet[Warrior, Any]:
    """Of those who are level, whoever downed someone first."""
    totals = Kills.objects.filter(campaign_id=campaign_id).values("warrior").alias(total=Sum("count"), first=Min("pk"))
    best = totals.order_by("-total", "first")[:LEADING_HEROES]
    own = totals.filter(warrior=OuterRef("uuid")).annotate(downed=Sum("count")).values("downed")
    return with_value(Warrior.objects.filter(campaign_id=campaign_id, uuid__in=best), Subquery(own))


def leaders_felled_in(tally: Tally, sides: Sequence[Side]) -> Counter[int]:
    """By the side that felled them. One with a single enemy fell to that one, even if the record is silent."""
    line_ups = {side: tally.line_ups.get(str(side.uuid), []) for side in sides}
    felled = Counter[int]()
    for side, fighters in line_ups.items():
        enemies = side.enemies_among(sides)
        for key in (f"{each['id']}:1" for each in fighters if each["leader"]):
            if f"down:{key}" in tally.marks:
                by = tally.marks.get(f"by:{key}")
                named = [each for each in enemies if by in (str(each.uuid), *(one["id"] for one in line_ups[each]))]
                felled.update(each.pk for each in (enemies if len(enemies) == 1 else named))
    return felled


def leaders_felled(campaign: Campaign, sides: Sequence[Side]) -> Counter[int]:
    battles, felled = defaultdict(list), Counter[int]()
    for side in sides:
        battles[side.battle_id].append(side)
    for tally in Tally.objects.filter(battle__campaign=campaign, battle__reported__isnull=False):
        felled.update(leaders_felled_in(tally, battles[tally.battle_id]))
    return felled


def deadliest_heroes(campaign: Campaign) -> Leaderboard:
    return Leaderboard("Deadliest heroes", "downed", leaders_among(campaign, _deadliest(campaign.pk)))
