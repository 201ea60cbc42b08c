import pytest

from campaign.leagues.models import Battle
from campaign.ledger.models import cancelled_by
from exploration.models import Sequence
from rosters.rules import ranks
from tests.support.club import browser_of
from tests.support.club_night import captured, down, fought, told

pytestmark = pytest.mark.usefixtures("db")


def state(*players):
    return [(player.sheet.roster.records(), player.sheet.rating, player.sheet.roster.status) for player in players]


def back(player, sequence=None):
    sequence = sequence or player.sequence
    return player.post(
        player.url("step-back", sequence.uuid), seen=player.page(sequence).context["progress"].last_entry
    )


def undo(night, name, id, between=None):
    organiser, url = browser_of(night.organiser.user), night.ann.url(name, id)
    preview = organiser.get(url)
    if between:
        between()
    form = {"key": "k", "reason": "Wrong warband", "previewed": preview.context.get("previewed", "")}
    return preview, organiser.post(url, form, follow=True)


def struck(night):
    entries = night.campaign.chain.entries.annotate(by=cancelled_by()).order_by("number")
    return [entry.sentence for entry in entries if entry.by]


def finish(player):
    player.tap([1, 2, 3][: len(player.page().context["progress"].question.sides)])
    player.pick("Sell 1")


def test_a_player_corrects_typed_dice_even_after_a_death(night):
    ann = fought(night, ["Mara"])
    ann.tap([1, 1])
    assert not ann["Mara"].alive
    page = back(ann)
    assert ann["Mara"].alive
    assert [die["tapped"] for die in page.context["rolls"][0]["dice"]] == ["1", "1"]
    ann.tap([4, 1])
    assert ann["Mara"].experience == 9
    assert struck(night)[0] == "Mara: Dead"
    assert night.verifies()


def test_a_player_steps_back_over_choices_one_at_a_time_as_far_as_the_tally(night):
    before = state(night.ann)
    ann = fought(night)
    ann.tap([1, 1, 1])
    ann.pick("Report the camp")
    ann.tap([2, 2])
    assert back(ann).context["progress"].question.prompt == "The reward"
    assert back(ann).context["progress"].question.prompt == "What do you do?"
    assert back(ann).context["progress"].question.prompt == "Exploration dice"
    assert "Tap who is out of action" in back(ann).text
    assert state(ann) == before
    ann.finish(marks=down(ann["Kurt"]))
    assert ann["Kurt"].marks["down"] == 1
    assert night.verifies()


def test_a_player_cannot_step_back_over_the_apps_dice(night):
    ann = fought(night, ["Spears"])
    ann.send(ann.form() | {"dice": "these"})
    assert not ann.page().context["progress"].may_step_back
    assert "its dice stand" in told(back(ann))
    assert night.bob.post(ann.url("step-back", ann.sequence.uuid), seen=0).status_code == 403


def test_a_player_cannot_step_back_over_the_captors_choice(night):
    errand = captured(night)
    night.bob.pick("Sell to slavers", errand)
    assert "Only an organiser" in told(back(night.ann, errand))


def test_stepping_back_out_of_the_faerie_ring_brings_the_death_back(night):
    ann = night.ann
    ann.change(lambda sheet: [ranks.enlist(sheet, "youngblood", sheet.fighter_type("youngblood")) for _ in range(3)])
    fought(night, ["Mara"])
    ann.tap([1, 1])
    ann.tap([5] * 5)
    ann.pick("Sleep in the ring")
    assert (ann["Mara"].alive, struck(night)) == (True, ["Mara: Dead"])
    back(ann)
    assert (ann["Mara"].alive, struck(night)) == (False, ["The Halberds: Faerie Ring"])
    ann.pick("Sleep in the ring")
    assert (ann["Mara"].alive, ann["Mara"].experience) == (True, 9)
    assert night.verifies()


def test_undoing_a_battle_brings_back_the_dead_with_their_gear_and_leaves_no_battle(night):
    ann, bob = night.ann, night.bob
    ann.change(lambda sheet: ranks.add_item(sheet, "sword", sheet.roster.warriors[1]))
    before = state(ann, bob)
    fought(night, ["Mara"])
    ann.tap([1, 1])
    finish(ann)
    bob.finish()
    battle = Battle.objects.get().uuid
    _, done = undo(night, "undo-battle", battle)
    assert "Reason: Wrong warband" in done.text
    assert state(ann, bob) == before
    assert not Battle.objects.exists()
    assert not Sequence.objects.exists()
    assert night.verifies()
    assert browser_of(night.organiser.user).post(ann.url("undo-battle", battle), {"key": "k"}).status_code == 302


def test_undoing_a_capture_takes_the_ransom_back_from_the_captor(night):
    ann, bob = night.ann, night.bob
    before = state(ann, bob)
    errand = captured(night)
    bob.pick("Ask a ransom", errand)
    bob.send(bob.form(errand) | {"pick": "30"}, errand)
    ann.pick("Pay 30 gold", errand)
    undo(night, "undo-sequence", Sequence.objects.get(kind="post-battle").uuid)
    assert state(ann, bob) == before
    assert Battle.objects.get().reported
    assert night.verifies()


def test_later_entries_that_rest_on_an_entry_are_named_and_others_are_left(night):
    ann = fought(night, ["Mara"])
    ann.tap([2, 2])
    wound = next(entry for entry in night.entries() if entry.sentence == "Mara: Leg Wound")
    finish(ann)
    night.bob.finish()
    rival = state(night.bob)
    preview, _ = undo(night, "undo-entry", wound.number)
    assert "The Halberds explore" in [entry.sentence for entry in preview.context["dependents"]]
    assert ann.page().context["progress"].question.prompt == "Mara: serious injury"
    assert (ann.sheet.characteristic(ann["Mara"], "M"), ann.sheet.roster.purse["gold"]) == (4, 100)
    assert state(night.bob) == rival
    assert night.verifies()


def test_undoing_an_earlier_battle_reopens_the_later_post_battle(night):
    ann = fought(night)
    finish(ann)
    first = Battle.objects.get().uuid
    ann.meet(guest="Passers-by")
    ann.finish("won")
    undo(night, "undo-battle", first)
    assert ann["Kurt"].experience == 20
    ann.finish()
    assert ann["Kurt"].experience == 22
    assert night.verifies()


def test_an_undo_is_only_what_was_previewed(night):
    ann = fought(night)
    _, refused = undo(night, "undo-battle", Battle.objects.get().uuid, between=lambda: ann.tap([1, 2, 3]))
    assert "More has happened since that preview" in refused.text
    assert Battle.objects.exists()


def test_some_things_cannot_be_undone(night):
    fought(night)
    assert "People page" in undo(night, "undo-entry", 2)[0].text
    undo(night, "undo-battle", Battle.objects.get().uuid)
    assert "is itself an undo" in undo(night, "undo-entry", night.entries()[-1].number)[0].text


def test_only_an_organiser_undoes(night):
    ann = fought(night)
    for name, id in [("undo-entry", 5), ("undo-battle", ann.side.battle.uuid), ("undo-sequence", ann.sequence.uuid)]:
        assert ann.post(ann.url(name, id), reason="Please").status_code == 403
