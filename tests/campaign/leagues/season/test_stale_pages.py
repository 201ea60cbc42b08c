"""The league's forms, sent from a page that was left open while someone else acted."""

from campaign.leagues.acting import acting
from campaign.leagues.models import Invite, Member, Round
from campaign.leagues.operations import battles
from campaign.leagues.operations.undo import plan_undo, take_back
from campaign.leagues.season.scoring import Scoring
from tests.support.club import browser_of
from tests.support.ladder import said
from tests.support.open_form import OpenForm


def opened(ladder, holding, name, *args, member=None):
    return OpenForm(browser_of((member or ladder.organiser).user), ladder.url(name, *args), holding)


def test_a_rename_leaves_the_dice_rule_that_was_set_meanwhile(ladder):
    first, second = (opened(ladder, "dice", "campaign-settings") for _ in range(2))
    first.send({"dice": "app"})
    second.send({"name": "Winter League"})
    assert (ladder.now.name, ladder.now.dice) == ("Winter League", "app")


def test_scoring_keeps_both_organisers_changes_and_shows_a_clash(ladder):
    first, second, third = (opened(ladder, "won", "scoring") for _ in range(3))
    first.send({"won": "5", "break-1": "wins", "guests": ""})
    second.send({"drew": "2"})
    assert Scoring.of(ladder.now) == Scoring(won=5, drew=2, guests=False, tie_breaks=["rating", "wins"])
    assert "This was “3” when you opened the page, and is now “5”." in third.send({"won": "4"}).text
    assert (Scoring.of(ladder.now).won, third["won"], third["drew"]) == (5, "4", "2")


def test_a_rounds_plan_keeps_what_was_saved_meanwhile(ladder):
    first, second = (opened(ladder, "scenario", "edit-round", 1) for _ in range(2))
    first.send({"notes": "Bring a ladder.", "setting": "marsh", "ends": "2031-03-01"})
    second.send({"scenario": "Skirmish"})
    round = Round.objects.get()
    assert (round.scenario, round.notes, round.setting) == ("Skirmish", "Bring a ladder.", "marsh")
    assert str(round.ends) == "2031-03-01"


def test_a_rounds_awards_are_changed_one_by_one(night):
    url, organiser = night.ann.url("edit-round", 1), browser_of(night.organiser.user)
    first, second = (OpenForm(organiser, url, "scenario") for _ in range(2))
    one, other = list(night.campaign.rules.awards)[:2]
    first.send({f"award-{one}": "7"})
    second.send({f"award-{other}": "8"})
    assert Round.objects.get().awards == {one: 7, other: 8}


def redo_as_a_draw(night, battle):
    result = next(entry for entry in reversed(night.entries()) if entry.kind == "result")
    with acting(night.organiser) as operation:
        take_back(operation, plan_undo(operation.campaign, [result.number]), "Undone")
    with acting(night.ann.member) as operation:
        battles.report_result(operation, battle, {side.pk: "drew" for side in battles.sides_of(battle)})


def test_an_old_page_neither_confirms_nor_disputes_a_result_that_was_reported_again(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    battle = ann.side.battle
    with acting(ann.member) as operation:
        battles.report_result(operation, battle, {ann.side.pk: "lost", bob.side.pk: "won"})
    confirm = OpenForm(bob.browser, bob.url("battle", battle.uuid), "confirms")
    dispute = OpenForm(bob.browser, bob.url("dispute", bob.side.uuid), "reason")
    redo_as_a_draw(night, battle)
    both = "Before: “The Cult beat The Halberds”. Now: “The Halberds draw with The Cult”."
    assert both in said(confirm.send())
    assert both in said(dispute.send({"reason": "Nobody won"}))
    assert (bob.side.confirmed, bob.side.dispute, dispute["reason"].strip()) == (False, "", "Nobody won")
    confirm.send()
    assert bob.side.confirmed


def test_a_dispute_that_the_organiser_has_not_read_is_not_overruled(ladder):
    battle = ladder.play("A", "B")
    page = opened(ladder, "reason", "settle", battle.uuid)
    ladder.send(ladder.rival, "dispute", battles.sides_of(battle)[1].uuid, reason="I routed them")
    assert "I routed them" in page.send({"reason": "Nobody objects", "uphold": "1"}).text
    assert battles.sides_of(battle)[1].dispute == "I routed them"


def test_a_second_and_different_report_leads_to_the_battle(night):
    ann, bob = night.ann, night.bob
    ids = [str(player.warband.uuid) for player in (ann, bob)]
    browser_of(night.organiser.user).post(ann.url("pair-by-hand", 1), dict.fromkeys(ids, 1) | {"key": "k"})
    url = ann.url("report-game", Round.objects.get().pairings.get().uuid)
    pages = [OpenForm(player.browser, url, "confirms") for player in (ann, bob)]
    pages[0].send({f"result-{ids[0]}": "won", f"result-{ids[1]}": "lost"})
    answer = pages[1].send({f"result-{id}": "drew" for id in ids})
    assert "your report was not entered" in answer.text and bob.url("dispute", bob.side.uuid) in answer.text


def test_the_season_does_not_close_on_a_winner_that_the_page_did_not_name(ladder):
    ladder.play("A", "B")
    page = opened(ladder, "confirms", "finale")
    ladder.run("award", entrant=ladder["B"].uuid, points=5, reason="Paint")
    assert "The table changed" in page.send().text
    assert not ladder.now.closed
    page.send()
    assert ladder.latest.sentence == "The season closes: B win"


def test_fitting_in_does_not_take_a_bye_that_was_given_meanwhile(ladder):
    ladder.seat("AB")
    page = opened(ladder, "confirms", "round", 1)
    ladder.seat("AB", "C")
    assert "changed after you opened" in page.send().text
    assert ladder.pairings() == ["AB", "C"]


def test_a_role_that_changed_meanwhile_is_not_put_back(ladder):
    page = opened(ladder, "role", "seat", ladder.rival.uuid)
    ladder.run("seat-role", ladder.rival.uuid, role="organiser")
    assert "Now: “rosa, an organiser”" in page.send().text
    assert Member.objects.get(pk=ladder.rival.pk).organises


def test_a_link_that_was_handed_out_meanwhile_is_not_replaced(ladder):
    page = opened(ladder, "role", "invite")
    ladder.run("change-invite", role="player")
    link = Invite.objects.get(revoked=None)
    assert "The invite changed" in page.send().text
    assert Invite.objects.get(revoked=None) == link
