import re
from html import unescape
from random import Random

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from campaign.leagues.operations.invites import InviteLink
from exploration.expeditions.simulation.season import Explorer
from exploration.simulation.players import RandomPlayer
from rosters.printing.printout import Printout
from rosters.rules import ranks
from tests.factories import OrganiserFactory
from tests.rosters.printing import warbands
from tests.support.club import browser_of
from tests.support.ladder import Ladder
from tests.support.league import Band


def words(response):
    return " ".join(unescape(strip_tags(re.sub(r"</(th|td|p)>", " ", response.text))).split())


def cards_of(sheet):
    return {card.warrior.name: card for _, cards in Printout(sheet).sections for card in cards}


def test_the_sheet_says_all_that_is_needed_at_the_table(league):
    band = warbands.usual(league)
    page = band.get("print-roster")
    text = words(page)
    for said in (
        f"log entry {band.last_entry.number}",
        "gold 86 wyrdstone 3 warriors 15/15",
        "Hag's curse. Every successful roll to hit is rolled again. Until lifted.",
        "Well fed. Counts as one band smaller. Ends with the next sale.",
        "Leg wound. Movement −1.",
        "Misses next battle",
        "Step Aside · Dodge",
        "Fires of U'Zhul (7+)",
        "3 × The Watch",
        "Upkeep 15 gold",
        "Sword ×2",
        "Sword. User's Strength · Parry.",
        # Fifteen models at 5, with 94 and 36 experience, and a Pit Fighter at 22 with 4.
        "Rating 231 from Kurt Adler 38 +",
        "The Watch 33 +",
    ):
        assert said in text
    assert re.search(r'<td class="lowered">3</td>\s*<td class="raised">5</td>', page.text)
    assert band.last_entry.hash in text.replace(" ", "")

    cards = cards_of(band.sheet)
    kurt, watch = cards["Kurt Adler"].boxes, cards["The Watch"].boxes
    assert (len(kurt), sum(box.won for box in kurt), sum(box.advance for box in kurt)) == (90, 33, 21)
    assert [box.point for box in watch if box.advance] == [2, 5, 9, 14] and len(watch) == 14


def test_a_track_follows_the_rules_and_stays_fit_for_paper(band):
    sheet = band.sheet
    warbands.enlist(sheet, "Fang", "warrior").custom = {"pace": 0}
    assert cards_of(sheet)["Fang"].boxes == []
    sheet.rules = sheet.rules.model_copy(update={"thresholds": {"hero": [10, 1_000_000]}})
    assert [(box.point, box.won) for box in cards_of(sheet)["Kurt Adler"].boxes] == [(10, True), (1_000_000, False)]


def test_issued_gear_is_listed_apart(band):
    sheet = band.sheet
    ranks.add_item(sheet, "helmet", sheet.roster.leader).issued = True
    kits = [(kit.title, kit.names) for kit in cards_of(sheet)["Kurt Adler"].kits]
    assert kits == [("Sponsor's gear", ["Helmet"]), ("Own gear", ["Dagger", "Sword"])]


def mustered(kind, setting, type_id):
    player = kind(OrganiserFactory(user__username="olga", name="Trial", setting=setting), Random(1))
    player.found(type_id)
    return Band(player.member, player.warband)


def paper(band):
    return words(band.get("print-roster")).partition("Roster sheet")[2].casefold()


def test_wyrdcry_has_its_own_words_and_characteristics(db):
    band = mustered(RandomPlayer, "wyrdcry", "mercenaries")
    text = paper(band)
    for said in ("move fight shoot armour health bravery 5″", "renown 1", "favour 0", "reputation", "talents"):
        assert said in text
    assert not re.search(r"\b(experience|rating|skills|heavy one)\b", text)


def test_a_team_has_tiers_and_the_sponsors_gear_but_no_track(db):
    team = mustered(Explorer, "expedition", "empire")
    text = paper(team)
    for said in ("members", "core 6 rep", "sponsor's gear halberd · light armour own gear"):
        assert said in text
    assert not re.search(r"\b(experience|warband|heroes|outside the rules)\b", text)
    assert team.get("briefing").status_code == 404 and team.url("briefing") not in team.get("team").text
    kept = browser_of(team.member.user).get("/offline/pages/").json()["pages"]
    assert [page["url"] for page in kept] == [team.url("team")]


def test_the_code_leads_to_an_address_that_phones_can_reach(band, settings):
    page = band.get("print-roster")
    assert "<svg" not in page.text and "--lan" in page.text
    settings.LAN_URL = "http://192.168.1.20:8000"
    assert InviteLink(settings.LAN_URL + band.url(), True).qr_code in band.get("print-roster").text


def test_names_stay_text_the_dead_stay_off_and_queries_do_not_grow(band):
    def printed():
        with CaptureQueriesContext(connection) as queries:
            return band.get("print-roster").text, len(queries)

    _, few = printed()
    band.set(band.one("champion"), count=0, lost=1)
    band.befall(lambda sheet: [warbands.enlist(sheet, "<b>Hans", "warrior", gear="axe") for _ in range(27)])
    page, many = printed()
    assert many == few and "Mara Voss" not in page
    assert "&lt;b&gt;Hans" in page and "<b>Hans" not in page


def test_a_round_shows_results_so_far_and_leaves_the_rest_blank(packs):
    league = Ladder("ABCDE")
    league.seat("AB", "CD", "E")
    league.play(won="A", lost="B")
    league.add("F"), league.add("G")

    def sheet(number):
        return browser_of(league.player.user).get(league.url("print-round", number))

    page = sheet(1)
    assert re.findall(r'aria-label="(\w+)">×', page.text) == ["Won", "Lost"]
    assert "Bye: E No game yet: F, G" in words(page) and page.text.count('<tbody class="blank">') == 2
    assert re.search(r"1 A pieter.*? 1–0–0 200 3", words(page).partition("Standings")[2])

    league.next_round(method="later")
    past = sheet(1)
    assert "Standings after round 1" in words(past) and '<tbody class="blank">' not in past.text
    assert sheet(3).status_code == 404
