"""In each game, a preview leaves no trace, and names each change that the undo then makes to points and purses."""

import pytest
from django.urls import reverse

from campaign.accounts.models import User
from campaign.devtools.management.commands.demo import DEMOS
from campaign.devtools.seasons import DEMO_USERS
from campaign.leagues.models import Campaign
from campaign.leagues.operations.differences import in_lines
from campaign.leagues.season.standings import standings
from campaign.ledger.undoing import changes_of, standing
from campaign.ledger.verifying import verify_chain
from exploration.models import Run, Sequence
from rosters.models import Warband, Warrior
from tests.factories import UserFactory
from tests.support.club import browser_of
from tests.support.open_form import OpenForm
from tests.support.records import every_record
from tests.support.war_episodes import ATTACKER, enter, storm_the_city
from tests.system.fuzzing.visiting import rolled_back

pytestmark = pytest.mark.slow


def figures(campaign):
    """Each with the party under which a preview tells of it."""
    table = standings(Campaign.objects.get(pk=campaign.pk))
    found = {("The standings", each.entrant.pk, "points"): each.points for each in table}
    found |= {("The standings", each.entrant.pk, "rating"): each.rating for each in table}
    for band in Warband.objects.filter(campaign=campaign):
        name = band.entrant.name
        found |= {(name, band.pk, id): amount for id, amount in band.purse.items()}
        found |= {(name, each.pk, "xp"): each.experience for each in Warrior.objects.filter(warband=band, count__gt=0)}
    return found


def everything(campaign):
    return every_record(campaign), list(Sequence.objects.values()), list(Run.objects.values())


@pytest.mark.parametrize("pack", ["wyrdcry", "expedition"])
def test_the_preview_is_what_the_undo_does(pack, packs):
    campaign = DEMOS[pack]({name: UserFactory(username=name) for name in DEMO_USERS})
    hold_previews_to_their_undos(campaign, browser_of(User.objects.get(username="organiser")))


def test_the_preview_is_what_the_undo_does_on_the_map(war):
    enter(war, storm_the_city(war), ATTACKER)
    hold_previews_to_their_undos(war.campaign, war.client(war.organiser))


def hold_previews_to_their_undos(campaign, browser):
    public = standing(campaign.pk).filter(audience=None).order_by("number")
    last_of_each_kind = {entry.kind: entry.number for entry in public if changes_of(entry)}
    stored, before, moved = everything(campaign), figures(campaign), 0
    for number in sorted(last_of_each_kind.values())[-6:]:
        url = reverse("undo-entry", args=[campaign.slug, number])
        shown = browser.get(url).context
        assert everything(campaign) == stored
        if "refusal" in shown:
            continue
        with rolled_back():
            OpenForm(browser, url, "previewed").send({"reason": "A slip"})
            assert not standing(campaign.pk).filter(number=number).exists()
            assert verify_chain(Campaign.objects.get(pk=campaign.pk).chain) is None
            after = figures(campaign)
        for key in before.keys() & after.keys():
            if before[key] != after[key]:
                moved += 1
                told = [line for line in in_lines(shown["outlook"]) if line.startswith(f"{key[0]}: ")]
                assert any(f" {before[key]} → {after[key]}" in line for line in told), (key, told)
    assert moved
