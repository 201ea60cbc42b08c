"""What a phone keeps of a warband's battles, for a club with no signal."""

from collections.abc import Iterator
from urllib.parse import urlencode

from django.db.models import Max
from django.urls import reverse

from campaign.leagues.models import Entrant, Side
from campaign.leagues.season.history import matches_owed
from campaign.ledger.models import Entry
from campaign.offline.keeping import KeptPage
from exploration.battles.fighting import awaiting_post_battle
from exploration.battles.screen import layout_of
from exploration.battles.tallies import Field
from rosters.models import Warband, Warrior

MOST_BATTLES, MOST_RIVALS = 2, 3
RULES = {"combat": "Combat charts", "keywords": "Keywords", "special_rules": "Special rules", "skills": "Skills"}


def kept_pages(entrant: Entrant) -> Iterator[KeptPage]:
    """With no battle opened or paired, only the briefing."""
    campaign = entrant.campaign
    yield KeptPage("Briefing", reverse("briefing", args=[campaign.slug, entrant.uuid]))
    rivals = [other for match in matches_owed(campaign, entrant) for other in match.entrants]
    sides = awaiting_post_battle(campaign).filter(entrant=entrant).select_related("battle")
    for side in sides.order_by("-pk")[:MOST_BATTLES]:
        field = Field(campaign, side.battle)
        rivals = [*(each.entrant for each in field.sides if each.entrant), *rivals]
        yield _battle(field, side)
    if rivals := [rival for rival in dict.fromkeys(rivals) if rival != entrant][:MOST_RIVALS]:
        yield KeptPage("House rules", reverse("house-rules", args=[campaign.slug]), listed=False)
        for each in (entrant, *rivals):
            yield from _pages_of(entrant, each)
        yield from (_rules(entrant, name, {"in": id}) for id, name in RULES.items() if getattr(campaign.rules, id))


def _battle(field: Field, side: Side) -> KeptPage:
    url = reverse("side", args=[field.campaign.slug, side.uuid])
    return KeptPage("Battle", url, changes_with=f"{field.campaign.chain.head} {layout_of(field, side)}")


def _rules(entrant: Entrant, name: str, asked: dict[str, str]) -> KeptPage:
    campaign = entrant.campaign
    url = f"{reverse('rules', args=[campaign.slug])}?{urlencode({'setting': campaign.setting} | asked)}"
    return KeptPage(name, url, changes_with=" ".join(campaign.stack), listed=False)


def _pages_of(own: Entrant, entrant: Entrant) -> Iterator[KeptPage]:
    """They are many, so they are fetched again only after an entry about this warband."""
    campaign, warband = own.campaign, Warband.objects.get(entrant=entrant)
    about = Entry.objects.filter(chain_id=campaign.pk, mentions__subject=entrant.uuid)
    last = f"{about.aggregate(last=Max('number'))['last']} {campaign.stack}"
    if entrant != own:
        yield KeptPage(entrant.name, entrant.url_in(campaign), changes_with=last)
    for id, name in Warrior.objects.filter(warband=warband, count__gt=0).values_list("uuid", "name"):
        yield KeptPage(name, reverse("warrior", args=[campaign.slug, entrant.uuid, id]), [], last, listed=False)
    if kind := getattr(campaign.rules, "warbands", {}).get(warband.type):
        yield _rules(own, kind.name, {"in": "warbands", "id": warband.type})
