"""Three rounds for seven players, run from the overview. A win or a bye is 3 points and a draw 1.

           round 1          round 2           round 3        points
Foxes      draw, Eagles     win               bye            1 + 3 + 3 = 7
Adders     beat Boars       beat Crows        lose, Geese    3 + 3 + 0 = 6, and they beat the Crows
Crows      beat Drakes      lose, Adders      beat Eagles    3 + 0 + 3 = 6
Geese      (a catch-up of 1 for each)         beat Adders    1 + 1 + 3 = 5
Eagles     draw, Foxes      win               lose, Crows    1 + 3 + 0 = 4
Boars      lose, Adders     lose              beat Drakes    0 + 0 + 3 = 3
Drakes     lose, Crows      lose              lose, Boars    0
"""

from random import Random

from django.urls import reverse
from playwright.sync_api import expect

from campaign.leagues.models import Battle, Member
from campaign.ledger.models import Chain
from campaign.ledger.verifying import verify_chain
from exploration.battles.tallies import Field, tap_in
from exploration.simulation.players import RandomPlayer
from rosters.models import Warband
from tests.factories import MemberFactory, OrganiserFactory
from tests.system.browser.thumb import join_and_muster, load_dice, signed_in


class Organiser:
    def __init__(self, thumb, campaign):
        self.thumb, self.page, self.campaign = thumb, thumb.page, campaign

    def overview(self, *presses):
        self.page.goto(self.campaign.get_absolute_url())
        for name in presses:
            self.thumb.press(name)

    def seat(self, **matches):
        for name, match in matches.items():
            self.page.get_by_label(name).select_option(str(match))
        self.thumb.press("Save the pairings")

    def matches(self):
        """As the round's page lists those still to be played."""
        links = self.page.get_by_role("link", name="Report ").all()
        return [set(link.get_attribute("aria-label").removeprefix("Report ").split(" v ")) for link in links]

    def table(self):
        rows = self.page.locator(".standings tbody tr").all()
        return [(row.locator("a > span").inner_text(), int(row.locator(".points").inner_text())) for row in rows]

    def points(self):
        self.overview()
        return dict(self.table())


def play(first, second, results=("won", "lost")):
    """A game away from the browser, with no casualties."""
    sides = [first.meet([second]), second.meet([first])]
    for player, side in zip((first, second), sides, strict=True):
        player.make_ready(side)
    if not sides[0].battle.reported:
        marks = {f"result:{side.uuid}": result for side, result in zip(sides, results, strict=True)}
        tap_in(Field(first.member.campaign, sides[0].battle), sides[0], {}, marks)
    for player, side in zip((first, second), sides, strict=True):
        player.post_battle(side)
        player.run_errands([first, second])


def mark_results(page, **results):
    for name, result in results.items():
        page.get_by_role("group", name=name).get_by_label(result).check()


def first_round_with_a_dispute(olga, bands, ann, bob):
    olga.overview("Pair round 1", "Pair by hand instead")
    olga.seat(Adders=1, Boars=1, Crows=2, Drakes=2, Eagles=3, Foxes=3)
    play(bands["Crows"], bands["Drakes"])
    play(bands["Eagles"], bands["Foxes"], ("drew", "drew"))

    bob.page.goto(reverse("home"))
    bob.press("See the game")
    bob.press("Report Adders v Boars")
    mark_results(bob.page, Adders="Lost", Boars="Won")
    bob.press("Report the result")
    ann.page.goto(reverse("home"))
    ann.press("Check the result")
    ann.press("Dispute")
    ann.page.get_by_label("What is wrong").fill("It was the Boars who routed")
    ann.press("Send the dispute")

    assert olga.points() == {"Adders": 0, "Boars": 3, "Crows": 3, "Drakes": 0, "Eagles": 1, "Foxes": 1}
    olga.thumb.press("Review")
    expect(olga.page.get_by_text("It was the Boars who routed")).to_be_visible()
    mark_results(olga.page, Adders="Won", Boars="Lost")
    olga.page.get_by_label("Reason").fill("Both now agree")
    olga.thumb.press("Correct it")
    play(bands["Adders"], bands["Boars"])
    assert olga.points() == {"Adders": 3, "Boars": 0, "Crows": 3, "Drakes": 0, "Eagles": 1, "Foxes": 1}
    expect(olga.page.get_by_text("3 of 3 battles played")).to_be_visible()
    expect(olga.page.get_by_role("link", name="Review")).to_have_count(0)


def swiss_round(olga, bands):
    olga.overview("Start round 2")
    olga.page.get_by_label("Swiss").check()
    olga.thumb.press("Start round 2")
    matches = olga.matches()
    # The two winners meet. Those who drew cannot meet again, so each takes on a loser.
    assert len(matches) == 3 and {"Adders", "Crows"} in matches and {"Eagles", "Foxes"} not in matches
    for match in matches:
        [winner] = match & {"Adders", "Eagles", "Foxes"}
        [loser] = match - {winner}
        play(bands[winner], bands[loser])
    assert olga.points() == {"Adders": 6, "Boars": 0, "Crows": 3, "Drakes": 0, "Eagles": 4, "Foxes": 4}


def late_joiner(olga, page):
    olga.overview("Invite players")
    gil = join_and_muster(page, olga.page.locator(".invite input").input_value(), "gil", "Geese", "Reikland")
    olga.overview("Start round 3")
    olga.page.get_by_label("A bye").check()
    olga.thumb.press("Start round 3")
    assert [len(match) for match in olga.matches()] == [2, 2, 2] and "Geese" in set.union(*olga.matches())
    olga.thumb.press("Adjust by hand")
    olga.seat(Adders=1, Geese=1, Crows=2, Eagles=2, Boars=3, Drakes=3, Foxes="bye")
    olga.overview("Catch up", "Make the grant")
    return gil


def a_death_undone(olga, geese, adders, gil):
    before = geese.sheet.roster, adders.sheet.roster
    champion = geese.sheet.heroes[1].name
    gil.page.reload()
    gil.press("Log a battle")
    gil.press("Your game in round 3")
    gil.tap(gil.page.get_by_role("radio", name="Lost"))
    gil.down("Geese", champion)
    gil.press("Start the post-battle")
    gil.throw(1, 1)
    expect(gil.page.get_by_text("Died of wounds").first).to_be_visible()
    adders.post_battle(adders.meet([geese]))
    assert champion not in [hero.name for hero in geese.sheet.heroes] and adders.sheet.roster != before[1]
    assert olga.points()["Adders"] == 9

    olga.thumb.send(olga.page.locator("a[href*='/battles/']", has_text="Geese").first)
    olga.thumb.press("Undo the battle")
    expect(olga.page.get_by_role("link", name=f"{champion}: Dead")).to_be_visible()
    expect(olga.page.get_by_text(f"{champion}: comes back")).to_be_visible()
    expect(olga.page.get_by_text("Round 3, Adders beat Geese: struck from the record")).to_be_visible()
    olga.page.get_by_label("Reason").fill("They played the wrong scenario")
    olga.thumb.send(olga.page.locator(".button.primary"))
    assert (geese.sheet.roster, adders.sheet.roster) == before
    assert olga.points()["Adders"] == 6
    expect(olga.page.get_by_text("0 of 3 battles played")).to_be_visible()
    gil.page.goto(geese.warband.get_absolute_url())
    expect(gil.page.get_by_role("link", name=champion)).to_be_visible()
    gil.page.goto(reverse("log", args=[olga.campaign.slug], query={"warband": geese.warband.uuid}))
    expect(gil.page.locator("s", has_text=f"{champion}: Dead")).to_be_visible()


def test_a_league_with_a_dispute_a_late_joiner_and_a_death_undone(phone, desktop, live_server, monkeypatch):
    load_dice(monkeypatch)
    seat = OrganiserFactory(user__username="olga", name="Ostermark League", setting="mordheim")
    campaign, bands = seat.campaign, {}
    for name in ("Adders", "Boars", "Crows", "Drakes", "Eagles", "Foxes"):
        bands[name] = RandomPlayer(MemberFactory(campaign=campaign, user__username=name[:3].lower()), Random(name))
        bands[name].found("reikland", name)
    olga = Organiser(signed_in(desktop(), seat.user, live_server), campaign)
    ann, bob = (signed_in(phone(), bands[name].member.user, live_server) for name in ("Adders", "Boars"))

    first_round_with_a_dispute(olga, bands, ann, bob)
    swiss_round(olga, bands)
    gil = late_joiner(olga, phone())
    geese = RandomPlayer(Member.objects.get(user__username="gil"), Random("Geese"))
    geese.warband = Warband.objects.get(entrant__name="Geese")
    a_death_undone(olga, geese, bands["Adders"], gil)
    play(geese, bands["Adders"])
    play(bands["Crows"], bands["Eagles"])
    play(bands["Boars"], bands["Drakes"])

    olga.overview("Scoring")
    olga.page.get_by_label("First", exact=True).select_option("head-to-head")
    olga.thumb.send(olga.page.locator(".button.primary"))
    olga.overview("Close the season", "Close the season")
    final = [("Foxes", 7), ("Adders", 6), ("Crows", 6), ("Geese", 5), ("Eagles", 4), ("Boars", 3), ("Drakes", 0)]
    assert olga.table() == final
    ann.page.goto(campaign.get_absolute_url())
    expect(ann.page.locator(".laurels")).to_contain_text("Foxes")
    assert Battle.objects.count() == 9 and verify_chain(Chain.objects.get()) is None
