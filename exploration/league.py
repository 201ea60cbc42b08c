"""What battles add to the league: the Heroes who have downed the most enemies."""

from collections import Counter

from campaign.leagues.models import Campaign
from campaign.leagues.season.additions import Board, finds_leaders
from exploration.models import Sequence
from rosters.league import LEADING_HEROES, leader_of
from rosters.models import Warrior


@finds_leaders
def deadliest_heroes(campaign: Campaign) -> Board:
    kills: Counter[str] = Counter()
    battles = Sequence.objects.filter(campaign=campaign, kind=Sequence.Kind.POST_BATTLE)
    for warriors in battles.values_list("battle__warriors", flat=True):
        kills.update({id: fared["kills"] for id, fared in warriors.items() if fared.get("kills")})
    best = dict(kills.most_common(LEADING_HEROES))
    heroes = Warrior.objects.filter(campaign=campaign, uuid__in=best).select_related("warband__entrant").order_by("pk")
    leaders = [leader_of(campaign, hero, best[str(hero.uuid)]) for hero in heroes]
    return Board("Deadliest heroes", "downed", sorted(leaders, key=lambda leader: -leader.value))
