import pytest
from django.urls import reverse

from exploration.models import Sequence
from tests.factories import UserFactory
from tests.support.club import browser_of
from tests.support.club_night import Night, captured, fought, rolls_in, told
from tests.support.rule_changes import Editor

pytestmark = pytest.mark.usefixtures("db")


def test_a_post_battle_with_table_dice(night):
    ann = fought(night, ["Mara", "Spears"])
    ann.tap([2, 2])
    ann.tap([1])
    assert (ann.sheet.characteristic(ann["Mara"], "M"), ann["Spears"].count) == (3, 2)
    assert [ann[name].experience for name in ("Kurt", "Mara", "Spears")] == [22, 9, 1]
    assert "1 Hero still standing + 1 for the win" in ann.page().text
    ann.tap([5, 5])
    ann.pick("Take the medallion")
    ann.tap([4])
    assert ann.sheet.roster.purse == {"gold": 104, "treasure": 2}
    summary = ann.pick("Sell 2").context["as_text"]
    assert ann.sheet.roster.purse == {"gold": 104 + 55, "treasure": 0}
    assert ann.sequence.finished
    assert "The Halberds won against The Cult" in summary
    assert "- Mara: Leg Wound. Movement 4 → 3.\n" in summary
    assert rolls_in(night) == [([2, 2], "table"), ([1], "table"), ([5, 5], "table"), ([4], "table")]
    assert night.verifies()


def test_one_tap_makes_every_roll_up_to_the_next_decision(night, monkeypatch):
    monkeypatch.setattr("campaign.engine.questions.randbelow", lambda sides: 4)
    ann = fought(night, ["Mara", "Spears"])
    page = ann.send(ann.form() | {"dice": "app"})
    assert rolls_in(night) == [([5, 5], "app"), ([5], "app"), ([5, 5], "app")]
    assert "Burial Site" in page.text


def tapped(page):
    return [[die["tapped"] for die in pad["dice"]] for pad in page.context["rolls"]]


def an_arm_and_two_more_injuries(night):
    ann = fought(night, ["Mara"])
    ann.tap([1, 6])
    ann.tap([4], [4, 1])
    ann.tap([2, 3])
    assert len(ann.form()["roll"]) == 3
    return ann


def test_dice_tapped_for_later_rolls_are_kept_when_an_early_one_asks_for_more(night):
    ann = an_arm_and_two_more_injuries(night)
    assert tapped(ann.tap([6], [2, 5], [2, 2])) == [[""], ["2", "2"]]
    assert rolls_in(night)[4:] == [([6], "table"), ([2, 5], "table")]
    ann.tap([5], [2, 2])
    assert rolls_in(night)[6:] == [([5], "table"), ([2, 2], "table")]
    assert ann.sequence.pencilled == {}


def test_dice_tapped_for_later_rolls_outlast_a_step_back(night):
    ann = an_arm_and_two_more_injuries(night)
    ann.tap([6], [2, 5], [2, 2])
    back = reverse("step-back", args=[night.campaign.slug, ann.sequence.uuid])
    page = ann.post(back, seen=ann.page().context["progress"].last_entry)
    assert tapped(page) == [["6"], ["2", "5"], ["2", "2"]]


def test_a_later_roll_with_a_garbled_name_is_not_kept(night):
    ann = an_arm_and_two_more_injuries(night)
    form = ann.form()
    ann.send(form | {"roll": [form["question"], "a\0"], "dice": "table", "face-0-0": 6, "face-1-0": 1})
    assert rolls_in(night)[4:] == [([6], "table")]
    assert "a\0" not in ann.sequence.pencilled


def test_the_app_can_make_just_the_roll_on_the_page(night):
    ann = fought(night, ["Spears"])
    ann.send(ann.form() | {"dice": "these"})
    assert len(rolls_in(night)) == 1


def test_a_double_tap_a_reload_and_a_stale_tab_give_no_new_roll(night):
    ann = fought(night, ["Spears"])
    form, other_tab = ann.form() | {"dice": "these"}, ann.form() | {"dice": "these"}
    ann.send(form)
    rolled, asked = rolls_in(night), ann.form()["question"]
    assert not told(ann.send(form))
    assert "out of date" in told(ann.send(other_tab))
    assert (rolls_in(night), ann.form()["question"]) == (rolled, asked)


def test_a_stale_question_within_one_run_is_told_so(night):
    ann = fought(night)
    ann.tap([5, 5, 1])
    choice = ann.form()
    ann.pick("Take the medallion")
    assert "out of date" in told(ann.send(choice | {"pick": "1"}))


def test_dice_are_logged_before_their_run_ends_and_survive_a_correction(night):
    ann = fought(night, ["Mara"])
    ann.tap([2, 3])
    assert rolls_in(night) == [([2, 3], "table")]
    ann.change(lambda sheet: setattr(sheet.roster.warriors[1], "name", "Marta"))
    assert "Marta: how bad the arm is" in ann.page().text
    ann.tap([6])
    assert rolls_in(night) == [([2, 3], "table"), ([6], "table")]


def test_rolls_with_no_decision_between_them_share_a_page(night):
    ann = fought(night)
    ann.tap([1, 1, 1])
    ann.pick("Attack")
    ann.tap([2])
    ann.send(ann.form() | {f"share-{ann['Kurt'].id}": "0", f"share-{ann['Mara'].id}": "2"})
    assert [len(roll.sides) for roll in ann.page().context["progress"].rolls] == [2, 1, 1, 1, 1, 1]


def test_bad_answers_are_named_and_change_nothing(night):
    ann = fought(night)
    page = ann.tap([1, 1])
    assert "enter all 3 dice" in told(page)
    assert [die["tapped"] for die in page.context["rolls"][0]["dice"]] == ["1", "1", ""]
    assert "shows 1 to 6" in told(ann.tap([1, 1, 7]))
    ann.tap([1, 1, 1])
    assert "only with greenskins" in told(ann.pick("Trade"))
    assert "not one of the choices" in told(ann.send(ann.form() | {"pick": "9"}))
    ann.pick("Attack")
    ann.tap([3])
    assert "exactly 3, not 2" in told(ann.send(ann.form() | {f"share-{ann['Kurt'].id}": "2"}))
    assert len(rolls_in(night)) == 2


@pytest.mark.parametrize(
    ("rule", "refused", "why"), [("app", "table", "the app makes"), ("table", "app", "table dice")]
)
def test_a_campaign_can_require_either_kind_of_dice(rule, refused, why):
    night = Night(rule)
    ann = fought(night, ["Spears"])
    assert why in told(ann.send(ann.form() | {"dice": refused, "face-0-0": "6"}))
    assert not rolls_in(night)
    ann.send(ann.form() | {"dice": rule, "face-0-0": "6"})
    assert {source for _, source in rolls_in(night)} == {rule}


def test_the_captor_decides_on_their_own_phone(night):
    errand, ann, bob = captured(night), night.ann, night.bob
    assert errand.waiting_on == bob.warband.entrant
    bob.pick("Ask a ransom", errand)
    bob.send(bob.form(errand) | {"pick": "30"}, errand)
    assert bob.pick("Pay 30 gold", errand).status_code == 403
    ann.pick("Pay 30 gold", errand)
    assert [each.sheet.roster.purse["gold"] for each in (ann, bob)] == [70, 130]
    assert not ann.sheet.absences(ann["Mara"])
    assert night.verifies()


def test_an_answer_given_for_the_captor_is_flagged(night):
    errand, before = captured(night), len(night.entries())
    assert "for The Cult to answer" in told(night.ann.pick("Exchange or release", errand))
    assert len(night.entries()) == before
    night.ann.pick("Exchange or release", errand, on_behalf="on")
    assert night.entries()[-1].content["flagged"]
    assert night.entries()[-1].actor == night.ann.member.uuid


def test_members_may_watch_and_only_the_player_or_an_organiser_answer(night):
    ann, url = fought(night), night.ann.sequence.get_absolute_url()
    assert "Waiting for The Halberds" in night.bob.browser.get(url).text
    assert night.bob.post(url, ann.form() | {"dice": "app"}).status_code == 403
    assert browser_of(UserFactory(username="oz")).get(url).status_code == 404
    browser_of(night.organiser.user).post(url, ann.form() | {"dice": "these"})
    assert night.entries()[-1].actor == night.organiser.uuid


def test_an_organiser_can_skip_a_rule_that_cannot_be_carried_out(night):
    ann = fought(night)
    skip, organiser = ann.url("skip-run", ann.sequence.uuid), browser_of(night.organiser.user)
    assert "out of date" in told(organiser.post(skip, {"key": "a"}, follow=True))
    Sequence.objects.update(agenda=[{"stage": "", "run": "gone", "values": {}}])
    assert "no procedure “gone”" in ann.page().text
    assert ann.post(skip).status_code == 403
    organiser.post(skip, {"key": "b"})
    assert ann.sequence.finished


def test_a_corrected_rule_frees_a_player_who_is_stranded_on_it(night):
    ann, editor = fought(night), Editor(night.organiser.user, night.campaign)
    retry = ann.url("retry-run", ann.sequence.uuid)
    Sequence.objects.update(agenda=[{"stage": "", "run": "windfall", "values": {}}])
    assert "Try it with the new rules" not in ann.page().text
    editor.publish(lambda rules: rules["procedures"].update(windfall={"do": [{"gold": "7"}]}), move="yes")
    assert "Try it with the new rules" in ann.page().text
    assert night.bob.post(retry).status_code == 403
    gold = ann.sheet.roster.purse["gold"]
    ann.post(retry)
    assert ann.sequence.finished
    assert ann.sheet.roster.purse["gold"] == gold + 7


def test_renaming_a_warrior_gives_no_new_roll(night):
    ann = fought(night)
    ann.tap([1, 2, 3])
    ann.pick("Keep it all")
    ann.post(ann.url("deal", ann.warband.uuid), action="buy", item="lucky-charm")
    ann.pick("Kurt")
    ann.tap([6, 6])
    ann.change(lambda sheet: setattr(sheet.roster.warriors[0], "name", "Konrad"))
    assert ann.page().context["progress"].question.prompt == "Do you buy it?"
