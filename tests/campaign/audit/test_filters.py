import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.club import browser_of, numbers
from tests.support.club_night import Night, down
from tests.support.witnesses import Table


def test_filters_work_alone_and_together(table):
    opened = table.campaign.chain.entries.get(kind="battle").number
    tapped = table.throw()
    rolled = table.throw(source="app")
    for_them = table.throw(by=table.organiser, flagged=True)
    elsewhere = table.throw(by=table.third, about=[table.rats])

    def found(**query):
        return numbers(table.get(table.rival, "log", **query))[::-1]

    assert found(battle=table.battle.uuid) == [opened, tapped, rolled, for_them]
    assert found(warband=table.rats.uuid, kind="explore") == [elsewhere]
    assert found(dice="app") == [rolled]
    assert found(dice="table") == [tapped, for_them, elsewhere]
    assert found(overrides="on") == [for_them]
    assert found(kind="all:battles") == [opened]
    both = {"warband": table.halberds.uuid, "battle": table.battle.uuid}
    assert found(**both, person=table.player.uuid, dice="table") == [tapped]
    assert found(warband=table.rats.uuid, battle=table.battle.uuid) == []
    table.post(table.rival, "witness-dice", entry=tapped)
    assert found(dice="unwitnessed") == [for_them, elsewhere]


def test_paging_and_downloads_keep_every_filter(table):
    wanted = [table.throw() for _ in range(52) if table.throw(source="app")]
    first = table.get(table.rival, "log", warband=table.halberds.uuid, dice="table", kind="")
    older = html.unescape(re.search(r'href="([^"]*)" rel="next"', first.text)[1])
    second = browser_of(table.rival.user).get(table.url("log") + older)
    assert numbers(first) + numbers(second) == wanted[::-1]
    assert f'export.csv?warband={table.halberds.uuid}&amp;dice=table"' in second.text
    assert re.search(rf'value="{table.halberds.uuid}" selected', second.text)


def test_a_post_battle_is_found_by_warrior_and_by_stage(night):
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("won", down(ann["Mara"]))
    ann.tap([2, 2])
    [wound] = [entry.number for entry in night.entries() if entry.table_dice]
    url = reverse("log", args=[night.campaign.slug])
    page = ann.browser.get(url, {"warrior": ann["Mara"].id, "dice": "table"})
    assert numbers(page) == [wound]
    assert "Mara ×" in page.text
    assert re.search(r'<optgroup label="Injuries">[^/]*(/option>[^/]*)*value="injury"', page.text)
    assert ">Taking stock of a battle</option>" in page.text
    assert numbers(ann.browser.get(url, {"warrior": ann["Kurt"].id, "dice": "table"})) == []
    narrowed = ann.browser.get(url, {"warband": ann.warband.uuid}).text
    assert (">Kurt<" in narrowed, ">Vex<" in narrowed) == (True, False)


@pytest.mark.parametrize("field", ["warband", "warrior", "battle", "person", "dice"])
def test_a_broken_filter_is_named_and_the_others_still_apply(table, field):
    thrown = table.throw()
    response = table.get(table.player, "log", kind="explore", **{field: "x"})
    assert (response.status_code, numbers(response)) == (400, [thrown])
    assert f"“{field}” was ignored" in response.text


def test_ids_from_another_campaign_match_nothing_and_are_not_named(table):
    other = Table("Elsewhere", prefix="2")
    strangers = other.enter(other.player, "Strangers")
    for field, row in {"warband": strangers, "battle": other.battle, "person": other.player}.items():
        response = table.get(table.player, "log", **{field: row.uuid})
        assert numbers(response) == []
        assert not re.search("Strangers|2pieter", response.text)


def test_a_secret_shows_in_no_one_elses_filters(table):
    table.write(table.player, "night-march", audience=table.halberds.uuid)
    assert "Night march" in table.get(table.player, "log").text
    assert "Night march" not in table.get(table.organiser, "log").text
    assert numbers(table.get(table.organiser, "log", kind="night-march")) == []


@pytest.mark.parametrize("page", ["log", "witness", "luck"])
def test_queries_do_not_grow_with_the_log(table, page):
    def queries():
        browser = browser_of(table.rival.user)
        with CaptureQueriesContext(connection) as captured:
            assert browser.get(table.url(page)).status_code == 200
        return len(captured)

    table.throw()
    queries()
    few = queries()
    for place in range(5):
        member = table.join(f"late{place}")
        entrant = table.enter(member, f"Late {place}")
        table.throw(by=member, about=[entrant, table.meet(entrant, table.rats)])
    assert queries() == few


def test_the_entry_page_names_what_it_can(table):
    opened = table.campaign.chain.entries.get(kind="battle").number
    page = table.get(table.rival, "entry", opened).text
    told = re.sub(r"<[^>]*>", " ", page[: page.index("In the chain")])
    assert re.search(r"battle\s+Halberds v Cult", told)
    assert re.search(r"entrant\s+Cult", told)
    assert not re.search(r"[0-9a-f]{8}(-|…)", told)


def test_only_organisers_are_offered_undo_and_only_on_what_stands(table):
    mistake, standing = table.throw(), table.throw()
    undoing = table.write(table.organiser, "undo", cancels=[mistake])

    def offered(member, number):
        return table.url("undo-entry", number) in table.get(member, "entry", number).text

    assert [offered(table.organiser, number) for number in (standing, mistake, undoing)] == [True, False, False]
    assert not offered(table.player, standing)


def test_a_warrior_is_found_by_a_roll_that_left_him_as_he_was(db):
    night = Night(setting="mordheim")
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("lost")
    ann.tap([1, 1])
    ann.pick("Mara")
    before = ann["Mara"]
    ann.tap([1])
    well = max(entry.number for entry in night.entries() if entry.table_dice)
    url = reverse("log", args=[night.campaign.slug])
    assert ann["Mara"] == before
    assert numbers(ann.browser.get(url, {"warrior": before.id, "dice": "table"})) == [well]
    assert numbers(ann.browser.get(url, {"warrior": ann["Kurt"].id, "dice": "table"})) == []
