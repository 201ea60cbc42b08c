"""Two people at the same moment. One request is overtaken by the other while it waits for the campaign's lock."""

from itertools import count

import pytest
from django.db import transaction
from django.urls import reverse

from campaign.leagues.acting import acting
from campaign.leagues.members.operations import keep_seat
from campaign.leagues.models import Battle, Member
from campaign.leagues.operations.invites import renew_invite
from campaign.leagues.operations.undo import entries_of_battle, plan_undo, undo
from exploration.models import Sequence, Tally
from rosters.models import Item
from rosters.operations.correcting import correct_warrior
from tests.factories import UserFactory
from tests.support.club import browser_of
from tests.support.club_night import Night, captured, down
from tests.system.faults.overtaking import overtaken_by

pytestmark = pytest.mark.django_db
GONE = "someone has undone it"


def start(player, result, marks=()):
    """The side's form from a page on which nothing was marked yet."""
    side = player.side.uuid
    return lambda: player.post(player.url("side", side), {f"result:{side}": result, **dict(marks)}, shown="{}")


def undo_the_battle(night):
    with acting(night.organiser) as operation:
        numbers = entries_of_battle(Battle.objects.get())
        undo(operation, numbers, "the battle", "Wrong table", plan_undo(night.campaign, numbers).numbers)


def wounded(night):
    """Ann is to roll for Mara's injury."""
    night.ann.meet(night.bob)
    night.ann.finish("won", down(night.ann["Mara"]))
    return night.ann


@pytest.mark.parametrize("turn", [1, 2])
def test_of_two_who_claim_the_win_neither_confirms_a_loss_unseen(night, turn):
    night.ann.meet(night.bob)
    pages = {}
    with overtaken_by(lambda: pages.update({night.bob: start(night.bob, "won")()}), turn=turn):
        pages[night.ann] = start(night.ann, "won")()
    # Ann's taps are saved in her first turn, so Bob gets in first only if he comes before that.
    first, second = (night.bob, night.ann) if turn == 1 else (night.ann, night.bob)
    assert ("your result was not entered" if turn == 1 else "Someone else has just entered") in pages[second].text
    assert [(each.side.result, each.side.confirmed) for each in (second, first)] == [("lost", False), ("won", True)]


@pytest.mark.parametrize("turn", [1, 2])
def test_two_who_agree_both_go_on_and_report_once(night, turn):
    night.ann.meet(night.bob)
    with overtaken_by(start(night.bob, "lost"), turn=turn):
        start(night.ann, "won")()
    assert [each.sequence.battle["result"] for each in (night.ann, night.bob)] == ["won", "lost"]
    assert [entry.kind for entry in night.entries() if entry.kind in ("result", "confirm")] == ["result", "confirm"]


def test_a_tap_that_comes_as_the_other_side_begins_keeps_their_result_and_adds_the_casualty(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    url, marks = ann.url("tally", ann.side.uuid), down(bob["Vex"], by=ann["Kurt"]) | {f"result:{ann.side.uuid}": "won"}
    with overtaken_by(start(bob, "won")):
        ann.post(url, marks, shown="{}")
    results = {f"result:{ann.side.uuid}": "lost", f"result:{bob.side.uuid}": "won"}
    assert Tally.objects.get().marks == marks | results


@pytest.mark.parametrize("name", ["side", "tally", "make-ready"])
def test_a_battle_is_called_off_under_a_players_thumb(night, name):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    url, marks = ann.url(name, ann.side.uuid), {f"result:{ann.side.uuid}": "won"}
    with overtaken_by(lambda: bob.post(bob.url("call-off", bob.side.battle.uuid))):
        page = ann.post(url, marks, shown="{}")
    assert (page.status_code, GONE in page.text) == (404, True)
    assert not Sequence.objects.exists() and not Tally.objects.exists() and night.verifies()


def test_an_answer_meets_the_undo_of_its_battle(night):
    ann = wounded(night)
    url, form = ann.sequence.get_absolute_url(), ann.form() | {"dice": "app"}
    with overtaken_by(lambda: undo_the_battle(night)):
        page = ann.post(url, form)
    assert (page.status_code, GONE in page.text) == (404, True)
    assert night.entries()[-1].kind == "undo" and night.verifies()


def test_a_step_back_meets_the_undo_of_its_battle(night):
    ann = wounded(night)
    url, seen = ann.url("step-back", ann.sequence.uuid), ann.page().context["progress"].last_entry
    with overtaken_by(lambda: undo_the_battle(night)):
        assert ann.post(url, seen=seen).status_code == 200
    assert night.entries()[-1].actor == night.organiser.uuid and night.verifies()


def test_an_undo_is_refused_if_an_answer_gets_in_after_its_preview(night):
    ann, olga = wounded(night), browser_of(night.organiser.user)
    url = ann.url("undo-battle", ann.side.battle.uuid)
    form = {"key": "once", "reason": "Wrong table", "previewed": olga.get(url).context["previewed"]}
    with overtaken_by(lambda: ann.tap([4, 1])):
        assert "More has happened since that preview" in olga.post(url, form).text
    assert Battle.objects.exists()


def test_an_answer_builds_on_a_correction_that_got_in_first(night):
    ann = wounded(night)
    before, form = ann["Mara"], ann.form() | {"dice": "table", "face-0-0": 6, "face-0-1": 6}

    def correct():
        with acting(night.organiser) as operation:
            correct_warrior(operation, ann.warband, before.id, {"experience": 2}, "Miscounted")

    with overtaken_by(correct):
        ann.send(form)
    assert ann["Mara"].experience == 2 + 1 + 1  # survives against the odds, and took part
    assert night.verifies()


def test_of_a_captor_and_an_owner_who_answers_for_him_the_slower_is_told_so(night):
    errand, ann, bob = captured(night), night.ann, night.bob
    options = {option.label: option.key for option in bob.page(errand).context["progress"].question.options}
    form = bob.form(errand) | {"pick": options["Ask a ransom"]}
    with overtaken_by(lambda: ann.pick("Exchange or release", errand, on_behalf="on")):
        page = bob.send(form, errand)
    assert "out of date" in page.text
    assert [len(run.answers) for run in errand.runs.all()] == [1] and night.verifies()


def test_a_unique_item_goes_to_one_of_two_warbands(db):
    night = Night(setting="mordheim")
    olga = browser_of(night.organiser.user)

    def give(player):
        form = {"key": "once", "form": "give", "give-item": "executioners-hood", "give-reason": "A prize"}
        return olga.post(player.url("correct-warband", player.warband.uuid), form)

    with overtaken_by(lambda: give(night.bob)):
        assert "There is only one" in give(night.ann).text
    assert Item.objects.get(type="executioners-hood").warband == night.bob.warband


def test_one_kept_seat_goes_to_one_of_two_who_hold_its_link(night):
    with acting(night.organiser) as operation:
        seat = keep_seat(operation, "Uncle Otto")
        renew_invite(operation, seat=seat)
    url = reverse("join", args=[night.campaign.invites.get(seat=seat).token])
    otto, oz = (browser_of(UserFactory(username=name)) for name in ("otto", "oz"))
    with overtaken_by(lambda: otto.post(url)):
        assert oz.post(url).status_code == 404
    assert Member.objects.get(pk=seat.pk).user.username == "otto"
    assert not Member.objects.filter(user__username="oz").exists()


def test_a_double_tap_on_an_invite_makes_one_account_and_one_seat(night):
    url, form = night.campaign.invites.get().get_absolute_url(), {"username": "Greta", "password": "warpstone token"}
    with overtaken_by(lambda: browser_of(None).post(url, form)) as first:
        second = browser_of(None).post(url, form)
    assert first[0].url == second.url == reverse("my-entrant", args=[night.campaign.slug])
    assert Member.objects.filter(user__username="Greta").count() == 1


@pytest.mark.parametrize("name", ["sequence", "side", "battle", "warband"])
@pytest.mark.parametrize("change", ["answer", "undo"])
def test_a_page_survives_a_change_between_any_two_of_its_queries(night, name, change):
    ann, bob = wounded(night), night.bob
    subject = {"sequence": ann.sequence, "side": bob.side, "battle": bob.side.battle, "warband": ann.warband}[name]
    url, form = bob.url(name, subject.uuid), ann.form() | {"dice": "table", "face-0-0": 1, "face-0-1": 1}
    other = {"answer": lambda: ann.browser.post(ann.sequence.get_absolute_url(), form)}
    other["undo"] = lambda: undo_the_battle(night)
    for query in count(2):
        with transaction.atomic():
            with overtaken_by(other[change], query=query) as happened:
                assert bob.browser.get(url).status_code in ((200, 404) if change == "undo" else (200,))
            transaction.set_rollback(True)
        if not happened:
            break
    assert query > 3
