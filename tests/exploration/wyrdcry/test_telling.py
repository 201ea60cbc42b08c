"""What the page, the log and the summary say of a roll and of its result."""

import pytest
from django.urls import reverse

from campaign.leagues.acting import acting
from rosters.operations.correcting import lay_effect
from rosters.rules import ranks
from tests.exploration.wyrdcry.pages import tick, to_the_search_party, words_of


@pytest.mark.parametrize(("who", "dice", "total"), [("Kurt", "D6+1", 5), ("Odo", "D6", 4)])
def test_a_heros_bonus_is_shown_and_logged_as_a_number(night, who, dice, total):
    ann = to_the_search_party(night)
    tick(ann, "Kurt", "Odo")
    ann.tap([1, 1])
    assert f"{who} fights them off {dice} A total" in words_of(ann.pick(who))
    ann.tap([4])
    rolls = [line for entry in night.entries() for line in entry.lines if line.text == f"{who} fights them off"]
    assert [(line.expression, line.total) for line in rolls] == [(dice, total)]
    assert "warrior.hero" not in ann.browser.get(reverse("log", args=[night.campaign.slug])).text


@pytest.mark.parametrize(("dice", "rolled"), [([6, 1], "Robbed"), ([6, 2], "Captured"), ([2, 2], "Crippled Leg")])
def test_the_summary_and_the_log_name_the_flesh_wound_that_counted(night, dice, rolled):
    with acting(night.organiser) as operation:
        lay_effect(operation, night.ann.warband, "Crippled Leg", night.ann["Mara"].id, "An old one")
    ann = to_the_search_party(night)
    tick(ann, "Kurt", "Mara", "Odo")
    ann.tap([2, 2, 2])
    ann.pick("Buy the cure for 10 gold")
    ann.tap([1])
    done = ann.tap(dice)
    assert "- Mara: Flesh Wound\n" in done.context["as_text"] and rolled not in done.context["as_text"]
    [entry] = [each for each in night.entries() if each.kind == "injury"]
    assert entry.sentence == "Mara: Flesh Wound"
    assert (entry.lines[0].faces, entry.lines[1].text) == (dice, f"Here {rolled} counts as Flesh Wound.")


def test_captured_in_the_tomb_is_told_as_dead(night):
    night.ann.change(lambda sheet: ranks.enlist(sheet, "warrior", sheet.fighter_type("warrior"), "Pim", 1))
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("won", {"scenario": "Reckoning"})
    ann.pick("Kurt")
    ann.tap(*[[1]] * 5)
    tick(ann, "Kurt", "Mara", "Odo", "Pim")
    ann.tap([6, 6, 6, 6])
    ann.pick("Mara")
    ann.tap([1])
    summary = ann.tap([6, 2]).context["as_text"]
    assert "- Mara: Dead\n" in summary and "Captured" not in summary
