"""A page is left open while something else happens, and its form is then sent."""

import re
from html import unescape

from exploration.expeditions.operations import teams
from tests.support.expeditions import DRIVEN_OFF, GOLD, give
from tests.support.open_form import OpenForm


def left_open(player, holding, name, *about, query=""):
    return OpenForm(player.client, player.url(name, *about) + query, holding)


def take_back(player, page):
    [url] = re.findall(r'<form method="post" action="([^"]+)" class="tag retry"', page)
    player.client.post(unescape(url), {"key": "back"})


def test_a_layout_changes_only_what_its_sender_changed(deeps):
    id = deeps.set_out()
    annas, berts, late = (left_open(each, "seen", "lay-out", id) for each in (deeps.anna, deeps.bert, deeps.bert))
    annas.send({"scenario": "skaven"})
    berts.send({"markers": "9"})
    assert "This was “6” when you opened the page, and is now “9”" in late.send({"markers": "7"}).text
    assert (deeps.table.expedition.scenario, deeps.table.expedition.markers, late["markers"]) == ("skaven", 9, "7")


def test_joining_a_table_that_a_rival_laid_out_otherwise_says_so(deeps):
    anna, bert = deeps.anna, deeps.bert
    anna.send("new-expedition", anna.warband.uuid, opponents=bert.warband.uuid, scenario="skaven", markers=4)
    page = bert.send("new-expedition", bert.warband.uuid, opponents=anna.warband.uuid, scenario="basic", markers=4)
    assert "laid out already: Skaven, with 8 markers in all" in page


def test_a_marker_that_was_hidden_does_not_start_a_fight(deeps):
    form = left_open(deeps.bert, "confirms", "marker", deeps.set_out(), 1)
    deeps.explore(deeps.anna, 1, *DRIVEN_OFF)
    page = form.send({"member": deeps.bert.first.id}).text
    assert "Before: “Hidden”. Now: “Team Anna fell back from 3 × Monsters, leaving 2”" in page
    assert deeps.states[0] == "guarded"


def test_a_casualty_that_another_phone_recorded_is_shown_first(deeps):
    id, anna = deeps.set_out(), deeps.anna
    form = left_open(anna, "confirms", "member-at-table", id, anna.first.id)
    deeps.organiser.send("member-at-table", id, anna.first.id, action="down")
    assert "Before: “unhurt”. Now: “out of action”" in form.send({"action": "kill"}).text
    assert anna.sheet.roster.purse["xp"] == 0


def test_the_end_shows_a_count_that_has_changed_and_keeps_the_ticks(deeps):
    id = deeps.set_out()
    deeps.explore(deeps.anna, 1, *GOLD)
    form, annas = left_open(deeps.anna, "confirms", "end-expedition", id), str(deeps.table.sides[0].uuid)
    for number in (2, 3):
        deeps.explore(deeps.bert, number, *GOLD)
    assert "Before: “Team Bert: 0 resolved”. Now: “Team Bert: 2 resolved”" in form.send().text
    assert not deeps.table.ended and form["winners"] == annas
    form.send()
    assert [side.result for side in deeps.table.sides] == ["won", "lost"]


def test_a_wrong_end_has_a_back(deeps):
    id, anna = deeps.set_out(), deeps.anna
    take_back(anna, anna.send("end-expedition", id, winners=deeps.table.sides[1].uuid))
    assert not deeps.table.ended and not deeps.table.battle.reported


def test_the_aftermath_does_not_confirm_a_result_that_its_player_never_saw(deeps):
    id, anna, bert = deeps.set_out(), deeps.anna, deeps.bert
    first, second = deeps.table.sides
    page = anna.send("end-expedition", id, winners=second.uuid)
    form = left_open(bert, "confirms", "expedition", id)
    take_back(anna, page)
    anna.send("end-expedition", id, winners=first.uuid)
    assert "Before: “Team Bert beat Team Anna”. Now: “Team Anna beat Team Bert”" in form.send().text
    assert not deeps.table.sides[1].confirmed and not deeps.table.party(bert.warband.uuid).aftermath


def test_an_item_is_not_sold_from_under_its_new_bearer_and_a_sale_has_a_back(deeps):
    anna = deeps.anna
    lantern = give(deeps, anna, "lantern")
    form = left_open(anna, "item", "team-gear", anna.warband.uuid)
    anna.do(teams.move, anna.warband, lantern.id, anna.first.id)
    assert f"Now: “With {anna.first.name}, worth 5 gold”" in form.send({"sell": "1"}).text
    page = form.send({"sell": "1"}).text
    assert anna.sheet.roster.purse["gold"] == 5
    take_back(anna, page)
    assert anna.sheet.roster.purse["gold"] == 0 and anna.sheet.roster.gear(anna.first)[-1].id == lantern.id


def test_an_offer_of_an_item_that_has_been_sold_says_so(deeps):
    anna, bow = deeps.anna, give(deeps, deeps.anna, "bow")
    form = left_open(anna, "team", "trade-item", anna.warband.uuid, bow.id, query=f"?team={deeps.bert.warband.uuid}")
    anna.do(teams.sell, anna.warband, bow.id)
    assert "no longer has that item" in form.send({"swap": ""}).text


def test_a_drafts_page_does_not_send_home_a_member_of_the_mustered_team(deeps):
    dora = deeps.join("dora")
    dora.warband = dora.do(teams.found_team, name="Late", sponsor="empire", ready_made=True)
    form, size = left_open(dora, "confirms", "troops", dora.warband.uuid), dora.sheet.size
    dora.do(teams.muster, dora.warband)
    assert "changed after you opened the page" in form.send({"recruiting": "1"}).text and dora.sheet.size == size


def test_an_upgrade_does_not_write_over_a_newer_one(deeps):
    anna = deeps.anna
    anna.do(teams.dismiss, anna.warband, anna.sheet.roster.living[-1].id)
    member = anna.first
    first, late = (
        left_open(anna, "points", "enter-troop", anna.warband.uuid, query=f"?upgrade={member.id}") for _ in range(2)
    )
    first.send({"points": str(member.points + 1), "score-WS": "5"})
    page = late.send({"points": str(member.points + 2), "score-BS": "5"}).text
    assert f"{member.name} changed after you opened the page" in page and late["score-BS"] == "5"
    assert (anna.first.points, anna.first.profile["WS"]) == (member.points + 1, 5)


def test_renaming_a_member_keeps_notes_that_were_saved_meanwhile(deeps):
    anna = deeps.anna
    rename, note = (left_open(anna, "seen", "team-member", anna.warband.uuid, anna.first.id) for _ in range(2))
    note.send({"notes": "Owes a crown"})
    rename.send({"name": "Wendel"})
    assert (anna.first.name, anna.first.notes) == ("Wendel", "Owes a crown")
