"""What battles add to the league: the Heroes who have downed the most enemies."""

from typing import Any

from django.db.models import Min, OuterRef, QuerySet, Subquery, Sum

from campaign.leagues.models import Campaign
from campaign.leagues.season.leaders import Leaderboard
from exploration.models import Kills
from rosters.league import LEADING_HEROES, leaders_among, with_value
from rosters.models import Warrior


def _deadliest(campaign_id: int) -> QuerySet[Warrior, Any]:
    """Of those who are level, whoever downed someone first."""
    totals = Kills.objects.filter(campaign_id=campaign_id).values("warrior").alias(total=Sum("count"), first=Min("pk"))
    best = totals.order_by("-total", "first")[:LEADING_HEROES]
    own = totals.filter(warrior=OuterRef("uuid")).annotate(downed=Sum("count")).values("downed")
    return with_value(Warrior.objects.filter(campaign_id=campaign_id, uuid__in=best), Subquery(own))


def deadliest_heroes(campaign: Campaign) -> Leaderboard:
    return Leaderboard("Deadliest heroes", "downed", leaders_among(campaign, _deadliest(campaign.pk)))
