"""What warbands add to the league: catch-up grants to the purse, and the leading heroes."""

from collections.abc import Mapping

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.games import NEW_ENTRANT
from campaign.leagues.models import Campaign, Entrant
from campaign.leagues.season.additions import GRANTS, Board, Grants, Leader, Resource, finds_leaders
from rosters.models import Warband, Warrior
from rosters.store import OpenRoster, warband_rules

LEADING_HEROES = 10


def _resources(campaign: Campaign, entrant: Entrant) -> list[Resource]:
    warband = Warband.objects.filter(entrant=entrant, entrant__status=Entrant.Status.ACTIVE).first()
    if warband is None:
        return []
    rules = warband_rules(campaign.stack)
    purse = rules.warbands[warband.type].purse if warband.type in rules.warbands else {}
    why = "a tenth of what the warband began with"
    return [Resource(id, name, purse.get(id, 0) // 10, why) for id, name in rules.resources.items()]


def _give(operation: Operation, entrant: Entrant, amounts: Mapping[str, int]) -> None:
    opened = OpenRoster(operation, entrant.uuid)
    roster = opened.sheet.roster
    if roster.status != Entrant.Status.ACTIVE:
        raise Refused(f"{entrant} are not in the field.")
    for id, amount in amounts.items():
        roster.purse[id] = roster.purse.get(id, 0) + amount
    opened.save()


NEW_ENTRANT["warband"] = "new-warband"
GRANTS["warband"] = Grants(_resources, _give)


@finds_leaders
def leading_heroes(campaign: Campaign) -> Board:
    """The fallen keep their place: it was earned."""
    heroes = Warrior.objects.filter(campaign=campaign, role="hero", experience__gt=0)
    heroes = heroes.exclude(warband__entrant__status=Entrant.Status.DRAFT).select_related("warband__entrant")
    best = heroes.order_by("-experience", "pk")[:LEADING_HEROES]
    return Board(
        "Leading heroes", campaign.rules.word("XP"), [leader_of(campaign, hero, hero.experience) for hero in best]
    )


def leader_of(campaign: Campaign, hero: Warrior, value: int) -> Leader:
    detail = f"{hero.title}, {hero.warband}{'' if hero.count else ' · no longer with them'}"
    return Leader(hero.name, detail, value, hero.warband.entrant.url_in(campaign))
