"""House rules that would hold the site up."""

import pytest

from campaign.devtools.house_rules import play_by_house_rule
from campaign.engine.errors import PackError
from campaign.engine.packs.loading import parse_file
from campaign.packs.store import rules_for
from rosters.rules import ranks

CHAINED = """procedures:
  sell-item: {do: [sell: item, {repeat: 30, do: [next: tally]}]}
  tally:
    title: Tallying
    do: [gold: 1, {repeat: 300, do: [set: {n: "sum(sum(a.S + b.T for a in warriors) for b in warriors)"}]}]"""


def test_a_request_has_one_budget_for_all_the_runs_that_it_chains_and_the_rest_follow_on_a_tap(night):
    ann = night.ann
    ann.campaign = play_by_house_rule(night.organiser, CHAINED)
    ann.change(lambda sheet: ranks.add_item(sheet, "sword", None, 10))
    page = ann.post(ann.url("deal", ann.warband.uuid), action="sell", item=ann.sheet.roster.gear(None)[0].id)
    assert 100 + 5 < ann.sheet.roster.purse["gold"] < 100 + 5 + 30 and "Continue" in page.text
    for _ in range(30):
        if not ann.sequence.finished:
            ann.send({"position": ann.sequence.position, "question": ""})
    assert ann.sequence.finished and ann.sheet.roster.purse["gold"] == 100 + 5 + 30 and night.verifies()


def test_house_rules_keep_in_memory_only_what_they_change(night):
    shipped = rules_for(night.campaign.stack)
    house = play_by_house_rule(night.organiser, "items: {sword: {cost: 9}}").rules
    assert house.items["axe"] is shipped.items["axe"] and house.warbands["skaven"] is shipped.warbands["skaven"]
    assert (house.items["sword"].cost, shipped.items["sword"].cost) == (9, 10)


def test_an_endless_list_is_refused_before_it_is_all_read():
    with pytest.raises(PackError, match="at most 10,000 items"):
        parse_file("a.yaml", "names:\n" + "- a\n" * 10_001 + "unread: [")
