"""What the pages of a battle say, and to whom."""

import pytest

from campaign.leagues.models import Battle, Member, Round
from exploration.models import Sequence
from rosters.rules import ranks
from tests.support.club_night import captured, down, fought, told

pytestmark = pytest.mark.usefixtures("db")


def test_the_tally_starts_with_the_rounds_scenario_and_keeps_a_change(night):
    ann, bob = night.ann, night.bob
    Round.objects.update(scenario="Street Fight")
    page = ann.meet(bob)
    assert "<option selected>Street Fight" in page.text
    shown = bob.browser.get(bob.url("side", bob.side.uuid)).context["shown"]
    ann.post(ann.url("tally", ann.side.uuid), shown=page.context["shown"], scenario="Occupy")
    bob.post(bob.url("tally", bob.side.uuid), down(bob["Nail"]), shown=shown, scenario="Street Fight")
    ann.finish("won")
    assert Battle.objects.get().scenario == "Occupy"


def test_the_summary_says_each_thing_once_and_whose_it_is(night):
    ann = night.ann
    ann.change(lambda sheet: ranks.enlist(sheet, "warlock", sheet.rules.hired_swords["warlock"], "Zed"))
    ann.change(lambda sheet: sheet.roster.warriors[-1].spells.extend(["lesser-magic-1", "lesser-magic-2"]))
    fought(night, ["Kurt"])
    ann.tap([1, 1])
    ann.tap([1, 2])
    ann.pick("Keep it all")
    lines = ann.pick("Pay 15 gold").context["as_text"].splitlines()
    assert {"- Kurt: Dead. Died of wounds.", "- Mara now leads the warband.", "- Upkeep for Zed. −15 gold"} <= {*lines}


def test_the_summary_warns_of_a_seventh_hero(night):
    ann = fought(night)
    ann.tap([1, 2, 3])
    ann.change(lambda sheet: [ranks.enlist(sheet, "youngblood", sheet.fighter_type("youngblood")) for _ in range(5)])
    assert "The warband has 7 Heroes, and may have 6." in ann.pick("Keep it all").text


def test_a_warriors_history_tells_of_being_downed(night):
    ann = fought(night, ["Mara"])
    [entry] = [entry for entry in night.entries() if entry.kind == "take-stock"]
    assert ann["Mara"].id in entry.content["about"] and ann["Kurt"].id not in entry.content["about"]


def test_an_organiser_who_fought_is_not_handed_the_other_sides_question(night):
    errand, ann = captured(night), night.ann
    Member.objects.filter(pk=ann.member.pk).update(role=Member.Role.ORGANISER)
    assert "Waiting for The Cult" in ann.page(errand).text
    assert "tick the box" in told(ann.pick("Exchange or release", errand))
    ann.pick("Exchange or release", errand, on_behalf="on")
    assert night.entries()[-1].content["flagged"]


def test_a_waiting_page_refreshes_once_the_other_side_has_answered(night):
    errand, ann, bob = captured(night), night.ann, night.bob
    seen = ann.page(errand).context["progress"].last_entry

    def poll():
        return ann.browser.get(errand.get_absolute_url(), {"seen": seen}, headers={"HX-Request": "true"})

    assert poll().status_code == 204
    bob.pick("Ask a ransom", errand)
    bob.send(bob.form(errand) | {"pick": "30"}, errand)
    assert poll()["HX-Refresh"] == "true"
    assert "Pay 30 gold" in ann.page(errand).text and "‹ Back" not in ann.page(errand).text


def test_rolling_spells_leads_back_to_the_roster_and_veterans_to_the_trading_post(night):
    bob = night.bob
    bob.change(lambda sheet: sheet.roster.warriors[0].spells.clear())
    bob.post(bob.url("deal", bob.warband.uuid), action="dues")
    assert bob.tap([3]).context["onward"]["url"] == bob.url("warband", bob.warband.uuid)
    bob.post(bob.url("deal", bob.warband.uuid), action="veterans")
    assert bob.tap([3, 4]).context["onward"]["url"] == bob.url("trading-post", bob.warband.uuid)
    assert not Sequence.objects.filter(finished=None).exists()
