"""A battle is one record: what is entered or changed after a post-battle has begun still reaches the roster."""

import json

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.operations.undo import plan_undo, undo
from campaign.leagues.reminders import reminders
from campaign.leagues.season.history import Season
from campaign.leagues.season.needs import needs
from campaign.leagues.season.operations import results
from exploration.battles.leaders import deadliest_heroes
from exploration.models import Sequence, Tally
from tests.support.club_night import CULT, HALBERDS, Night, down, keep_all, told

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def night():
    return Night(ann=("reikland", [*HALBERDS, ("Finn", "youngblood", 1)]), bob=("possessed", CULT))


def amend(player, marks=(), without=(), side=None):
    url = player.url("amend-battle", (side or player.side).uuid)
    shown = player.browser.get(url, follow=True).context["shown"]
    kept = {name: value for name, value in json.loads(shown).items() if name not in without}
    return player.post(url, kept | dict(marks), shown=shown)


def carry_on(player):
    return player.post(player.sequence.get_absolute_url(), position=player.sequence.position, question="")


def wins_quietly(night, dice=(1, 2, 3, 5)):
    """Ann's three Heroes and her win make four dice. A total of 11 finds two shards, and she keeps them."""
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("won")
    ann.tap(dice)
    ann.pick(keep_all(ann))
    assert ann.sequence.finished
    return ann


def overturn(night, winner):
    battle = winner.side.battle
    with acting(night.organiser) as operation:
        verdict = {side.pk: "won" if side == winner.side else "lost" for side in battle.sides.all()}
        results.correct(operation, battle, verdict, "Misreported")


def undo_last(night, kind):
    number = [entry.number for entry in night.entries() if entry.kind == kind][-1]
    with acting(night.organiser) as operation:
        undo(operation, [number], "it", "A slip", plan_undo(night.campaign, [number]).numbers)


def waiting(night, player):
    return [each.text for each in reminders(night.campaign, [player.warband.entrant])]


def test_kills_added_during_the_post_battle_earn_their_experience_and_advance(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    ann.finish("won")
    bob.finish(marks=down(bob["Vex"], by=ann["Finn"]) | down(bob["Nail"], by=ann["Finn"]))
    ann.tap([1, 2, 3, 5])
    assert "Catch up" in ann.pick(keep_all(ann)).text
    assert waiting(night, ann) == ["A battle's record has changed"]
    listed = [(need.subject, need.text) for need in needs(Season(night.campaign), night.organiser)]
    assert ("The Halberds", "A battle's record has changed") in listed
    assert "Finn downed 2, not none." in ann.page().text
    assert "An advance that has been taken stays" in ann.page().text

    carry_on(ann)
    ann.tap([3, 4])
    ann.pick("Weapon Skill")
    assert (ann["Finn"].experience, ann["Finn"].increases) == (1 + 2, {"WS": 1})
    assert waiting(night, ann) == []
    assert [(each.name, each.value) for each in deadliest_heroes(night.campaign).leaders] == [("Finn", 2)]
    [amendment] = [entry for entry in night.entries() if entry.kind == "record"]
    assert (amendment.actor, amendment.lines[-1].text) == (bob.member.uuid, "Nail was downed by Finn")
    assert night.verifies()


def test_a_kill_that_moves_to_another_hero_takes_its_experience_along(night):
    ann, bob = wins_quietly(night), night.bob
    amend(ann, down(bob["Nail"], by=ann["Kurt"]))
    carry_on(ann)
    assert ann["Kurt"].experience == 20 + 1 + 1 + 1
    bob.finish(marks=down(bob["Nail"], by=ann["Mara"]))
    carry_on(ann)
    assert (ann["Kurt"].experience, ann["Mara"].experience) == (20 + 1 + 1, 8 + 1 + 1)


def test_a_slip_that_is_put_right_leaves_nothing_to_do(night):
    ann, bob = wins_quietly(night), night.bob
    slip = down(bob["Nail"], by=ann["Kurt"])
    amend(ann, slip)
    stale = ann.sequence.position
    amend(ann, without=slip)
    assert waiting(night, ann) == []
    page = ann.post(ann.sequence.get_absolute_url(), position=stale, question="")
    assert "nothing to catch up on" in page.text
    assert ann["Kurt"].experience == 22


def test_a_catch_up_that_changed_after_it_was_shown_is_shown_again(night):
    ann, bob = wins_quietly(night), night.bob
    amend(ann, down(bob["Nail"], by=ann["Kurt"]))
    stale = ann.sequence.position
    bob.finish(marks=down(bob["Hoods"], by=ann["Mara"]))
    page = ann.post(ann.sequence.get_absolute_url(), position=stale, question="")
    assert "out of date" in told(page)
    assert "Mara downed 1" in page.text
    assert ann["Kurt"].experience == 22


def test_a_casualty_with_no_hero_behind_it_makes_no_catch_up(night):
    ann = wins_quietly(night)
    night.bob.finish(marks=down(night.bob["Nail"]))
    assert waiting(night, ann) == []


def test_a_late_casualty_rolls_for_injury_and_gives_back_his_die(night):
    ann, bob = wins_quietly(night), night.bob
    bob.finish(marks=down(ann["Mara"], by=bob["Vex"]))
    assert bob["Vex"].marks["kills"] == 1
    carry_on(ann)
    ann.tap([4])  # the 5, which leaves a total of 6: still two shards
    ann.tap([2, 2])
    assert ann.sequence.finished
    assert [effect.name for effect in ann.sheet.roster.effects_on(ann["Mara"])] == ["Leg wound"]
    assert (ann["Mara"].marks.get("able", 0), ann.sheet.roster.purse["treasure"]) == (0, 2)


def test_a_casualty_who_has_been_called_to_roll_stays_out_of_action(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    hurt = down(ann["Mara"])
    ann.finish("won", hurt)
    answer = bob.post(bob.url("tally", bob.side.uuid), shown=json.dumps(hurt)).json()
    assert not answer["saved"]
    assert "Mara went out of action” stays" in answer["problem"]
    assert hurt.items() <= Tally.objects.get().marks.items()


def test_an_overturned_result_moves_the_experience_and_the_die(night):
    ann, bob = wins_quietly(night, (1, 2, 3, 6)), night.bob
    bob.finish()
    bob.tap([2, 3])
    bob.pick(keep_all(bob))
    assert (ann.sheet.roster.purse["treasure"], bob.sheet.roster.purse["treasure"]) == (3, 1)
    overturn(night, bob)
    carry_on(ann)
    ann.tap([1])  # 12 becomes 11
    carry_on(bob)
    bob.tap([1])  # 5 becomes 6
    assert (ann["Kurt"].experience, bob["Vex"].experience) == (20 + 1, 20 + 1 + 1)
    assert (ann.sheet.roster.purse["treasure"], bob.sheet.roster.purse["treasure"]) == (2, 2)

    undo_last(night, "settlement")
    assert waiting(night, ann) == waiting(night, bob) == ["A battle's record has changed"]
    carry_on(ann)
    ann.tap([4])  # 11 becomes 15
    assert (ann["Kurt"].experience, ann.sheet.roster.purse["treasure"]) == (22, 3)
    assert night.verifies()


def test_treasure_that_is_owed_and_sold_is_repaid_in_gold(night):
    ann = wins_quietly(night, (1, 2, 3, 6))
    ann.change(lambda sheet: sheet.roster.purse.update(treasure=0))
    overturn(night, night.bob)
    carry_on(ann)
    ann.tap([1])
    assert ann.sheet.roster.purse == {"gold": 100 - 15, "treasure": 0}


def test_a_catch_up_that_is_undone_is_due_again(night):
    ann, bob = wins_quietly(night), night.bob
    bob.finish(marks=down(bob["Nail"], by=ann["Kurt"]))
    carry_on(ann)
    undo_last(night, "late-facts")
    assert (ann["Kurt"].experience, waiting(night, ann)) == (22, ["A battle's record has changed"])
    carry_on(ann)
    assert ann["Kurt"].experience == 23


def test_a_fact_of_an_earlier_battle_waits_for_the_post_battle_under_way(night):
    ann, bob = wins_quietly(night), night.bob
    ann.meet(guest="Passers-by")
    ann.finish("lost")
    second = ann.sequence
    bob.finish(marks=down(bob["Nail"], by=ann["Mara"]))
    assert "must first finish" in told(carry_on(ann))
    for _ in ("Spears", "Finn"):  # who each advance
        ann.tap([3, 4], sequence=second)
        ann.pick("Weapon Skill", second)
    ann.tap([1, 2, 3], sequence=second)
    ann.pick(next(o.label for o in ann.page(second).context["progress"].question.options if "Keep" in o.label), second)
    carry_on(ann)
    assert ann["Mara"].experience == 8 + 1 + 1 + 1
    assert "kills" not in ann["Mara"].marks


def test_a_wrong_result_against_a_guest_has_a_back(night):
    ann = night.ann
    ann.meet(guest="Passers-by")
    page = ann.finish("won", down(ann["Mara"]))
    page = ann.post(ann.url("step-back", ann.sequence.uuid), seen=page.context["progress"].last_entry)
    assert "Change the result" in page.text
    ann.post(ann.url("take-back-result", ann.side.uuid))
    assert (ann.side.result, Tally.objects.get().line_ups) == ("", {})
    ann.finish("lost")
    assert (ann.side.result, ann["Mara"].marks["down"]) == ("lost", 1)
    assert night.verifies()


def test_a_result_that_the_other_side_has_played_on_has_no_back(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    page = ann.finish("won")
    ann.post(ann.url("step-back", ann.sequence.uuid), seen=page.context["progress"].last_entry)
    assert "Someone else reported" in told(bob.post(bob.url("take-back-result", bob.side.uuid)))
    bob.finish()
    assert "too late" in told(ann.post(ann.url("take-back-result", ann.side.uuid)))
    assert ann.side.result == "won"


def test_a_second_and_different_report_offers_a_dispute(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    ann.finish("won")
    page = bob.post(bob.url("side", bob.side.uuid), {f"result:{bob.side.uuid}": "won"}, shown="{}")
    assert "“The Halberds beat The Cult” was reported first" in told(page)
    assert bob.url("dispute", bob.side.uuid) in page.text
    assert not (bob.side.confirmed or Sequence.objects.filter(side=bob.side).exists())


def test_a_tap_on_what_someone_else_has_just_changed_gives_both_values(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    first = down(bob["Nail"], by=ann["Kurt"])
    assert ann.post(ann.url("tally", ann.side.uuid), first, shown="{}").json()["saved"]
    answer = bob.post(bob.url("tally", bob.side.uuid), down(bob["Nail"], by=ann["Mara"]), shown="{}").json()
    assert not answer["saved"]
    assert "“Nail was downed by Kurt”, so “Nail was downed by Mara” was not saved" in answer["problem"]
    assert answer["marks"] == first


def test_a_refused_form_does_not_bring_back_stale_ticks(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    bob.post(bob.url("tally", bob.side.uuid), down(ann["Kurt"]), shown="{}")
    page = ann.post(ann.url("side", ann.side.uuid), {f"treasure:{ann.side.uuid}": "99"}, shown="{}")
    assert page.context["screen"].marks[f"down:{ann['Kurt'].id}:1"] == "1"
