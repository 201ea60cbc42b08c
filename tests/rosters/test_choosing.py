"""The pages on which a player picks among many types, hirelings and wares."""

from bs4 import BeautifulSoup
from django.urls import reverse

from campaign.packs.checking import advice_on_files
from exploration.models import Sequence
from rosters.rules import ranks
from tests.rosters.test_ready_made import mordheim
from tests.support.club import browser_of


def test_the_founding_page_has_each_type_under_its_grade_with_a_line(league):
    page = browser_of(league.player.user).get(reverse("new-warband", args=[league.campaign.slug]))
    soup = BeautifulSoup(page.text, "html.parser")
    assert len(soup.select(".creed .gist")) == 55
    assert soup.select_one("#grade-1a [value=reikland]") and soup.select_one("#grade-1b [value=black-orcs]")
    assert "tomb kings" in soup.select_one("[value=tomb-guardians]").find_parent(class_="creed")["data-name"]


def test_only_those_who_would_serve_are_listed_and_characters_wait_for_the_muster(draft):
    text = draft.get().text
    assert "Ogre Bodyguard" in text and "Clan Skryre" not in text and "Aenur" not in text


def test_a_character_is_looked_for_and_never_simply_hired(band):
    band.set(band.one("champion"), marks={"able": 1})
    assert "must be looked for" in band.post("hire", type="aenur", role="hired").text
    assert 'aria-label="Look for Aenur' in band.get("trading-post").text
    assert "Who looks for Aenur" in band.post("deal", action="engage", item="aenur").text
    assert "Will not work for" in band.post("deal", action="engage", item="veskit").text
    assert Sequence.objects.count() == 1


def test_an_action_is_offered_at_the_trading_post_while_it_is_open(band):
    band.befall(lambda sheet: ranks.enlist(sheet, "arabian-merchant", sheet.fighter_type("arabian-merchant")))
    key = f"{band.one('arabian-merchant').id} arabian-markets"
    assert key not in band.get("trading-post").text
    assert "Only after a battle" in band.post("deal", action="act", item=key).text
    band.set(band.one("arabian-merchant"), marks={"able": 1})
    assert key in band.get("trading-post").text
    assert "Where does he go?" in band.post("deal", action="act", item=key).text


def test_a_warriors_page_gives_his_weapons_figures_and_what_his_rules_mean(band):
    text = band.get("warrior", band.one("mercenary-captain").id).text
    assert "Strength · Parry" in text and "<b>Parry.</b>" in text and "<b>Leader</b>" in text


def test_a_pack_check_names_an_entry_with_no_description():
    house = "format: 1\nid: house\nname: House\namends: mordheim\nitems:\n  pot: {name: Pot, category: misc}\n"
    [warning] = advice_on_files({"pack.yaml": house}, [mordheim()])
    assert (warning.line, warning.message.split(".")[0]) == (6, "“Pot” has no description")
