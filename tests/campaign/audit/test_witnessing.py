import pytest
from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.models import Member, Witness
from campaign.leagues.operations.battles import Guest
from campaign.leagues.operations.undo import undo
from campaign.leagues.operations.witnessing import require_witnessed, witness_reminders
from campaign.ledger.verifying import verify_chain
from tests.support.club import browser_of
from tests.support.club_night import down
from tests.support.witnesses import Table


def witnessed():
    return sorted(Witness.objects.values_list("entry", flat=True))


def who_can(table, number):
    """Asks the entry's page, and checks that those who are not offered it are refused."""
    offered = set()
    for member in Member.objects.filter(campaign=table.campaign, left=False):
        if "I saw these dice" in table.get(member, "entry", number).text:
            offered.add(str(member))
        else:
            table.post(member, "witness-dice", entry=number)
            assert witnessed() == []
    return offered


def refusal(table, member, **fields):
    return browser_of(member.user).post(table.url("witness-dice"), {"key": "k", **fields}, follow=True).text


def test_an_opponent_witnesses_a_whole_side_in_one_tap(table):
    thrown = [table.throw(), table.throw()]
    table.throw(source="app")
    [card] = table.get(table.rival, "witness").context["cards"]
    assert card.open == thrown
    later = table.throw()
    for _ in range(2):
        table.post(table.rival, "witness-dice", entry=card.open, key="one tap")
    assert witnessed() == thrown
    assert table.campaign.chain.entries.get(kind="witness").actor == table.rival.uuid
    assert table.get(table.third, "log").text.count("table, witnessed") == 2
    assert "rosa witnessed" in table.get(table.third, "entry", thrown[0]).text
    assert "rosa witnessed" not in table.get(table.third, "entry", later).text
    assert verify_chain(table.campaign.chain) is None


def test_who_can_witness(table):
    spectator = table.join("sam")
    spectator.role = Member.Role.SPECTATOR
    table.save(table.organiser, spectator)
    against_a_guest = table.meet(table.halberds, guests=[Guest("Visitors", 90)])
    assert who_can(table, table.throw()) == {"rosa", "olga"}
    assert who_can(table, table.throw(about=[table.halberds])) == {"rosa", "tomas", "olga"}
    assert who_can(table, table.throw(about=[table.halberds, against_a_guest])) == {"rosa", "tomas", "olga"}
    assert who_can(table, table.throw(by=table.organiser)) == {"rosa"}
    assert who_can(table, table.throw(by=table.organiser, about=[table.cult, table.halberds, table.battle])) == {
        "pieter"
    }
    assert who_can(table, table.throw(by=table.third, about=[table.enter(table.organiser, "Own")])) == {
        "pieter",
        "rosa",
    }


def test_when_the_opponent_has_left_any_other_player_will_do(table):
    table.rival.left = True
    table.save(table.organiser, table.rival)
    assert who_can(table, table.throw()) == {"tomas", "olga"}


def test_one_closed_entry_refuses_the_whole_form(table):
    own = table.throw(by=table.rival, about=[table.cult, table.battle])
    assert table.post(table.rival, "witness-dice", entry=[table.throw(), own]).status_code == 403
    assert witnessed() == []


def test_what_cannot_be_witnessed_says_why(table):
    other = Table("Elsewhere", prefix="2")
    foreign = [other.throw() for _ in range(9)][-1]
    seen, undone = table.throw(), table.throw()
    table.post(table.organiser, "witness-dice", entry=seen)
    table.write(table.player, "undo", cancels=[undone])
    for entry, why in [
        (table.throw(source="app"), "has no table dice"),
        (table.throw(audience=table.halberds.uuid), "has no table dice"),
        (foreign, "has no table dice"),
        ([seen, undone], "need no witness now"),
        ("²", "not an entry"),
        ("9" * 30, "not an entry"),
        ([], "From 1 to 200"),
        (list(range(1, 202)), "From 1 to 200"),
    ]:
        assert why in refusal(table, table.rival, entry=entry)
    assert witnessed() == [seen]


def test_the_rule_holds_up_the_next_battle_until_the_dice_are_witnessed(table):
    table.throw()
    table.post(table.organiser, "witness-rule", required="yes")
    table.meet(table.halberds, table.rats)
    thrown = table.throw()
    with pytest.raises(Refused, match=r"Halberds cannot fight again .* Ask rosa or olga"):
        table.meet(table.rats, table.halberds)
    table.meet(table.cult, table.rats)
    table.post(table.rival, "witness-dice", entry=thrown)
    table.meet(table.rats, table.halberds)


def test_undone_dice_and_secrets_need_no_witness(table):
    table.require_witnesses()
    table.write(table.player, "undo", cancels=[table.throw()])
    table.throw(audience=table.halberds.uuid)
    assert table.meet(table.halberds, table.rats)
    assert table.get(table.rival, "witness").context["cards"] == []


def test_switching_the_rule_off_and_on_starts_afresh_but_saving_it_again_does_not(table):
    table.require_witnesses()
    table.throw()
    table.require_witnesses()
    with pytest.raises(Refused):
        table.meet(table.halberds, table.rats)
    table.require_witnesses(False)
    table.require_witnesses()
    assert table.meet(table.halberds, table.rats)


def test_undoing_a_witness_leaves_the_dice_unwitnessed(table):
    thrown = table.throw()
    table.post(table.rival, "witness-dice", entry=thrown)
    with acting(table.organiser) as operation:
        undo(operation, [thrown + 1], "the witness", "Wrong button", [thrown + 1])
    assert who_can(table, thrown) == {"rosa", "olga"}


def test_the_rule_costs_no_query_while_it_is_off(table, django_assert_num_queries):
    table.throw()
    with django_assert_num_queries(0):
        require_witnessed(table.campaign, [table.halberds])
        assert witness_reminders(table.organiser) == []


def test_those_who_can_help_are_reminded_until_one_does(table):
    def home(member):
        return browser_of(member.user).get(reverse("home")).text

    table.require_witnesses()
    thrown = table.throw()
    assert ["Witness them" in home(each) for each in (table.rival, table.organiser, table.third)] == [True, True, False]
    assert "Ask rosa or olga" in home(table.player)
    assert "1 entry needs a witness" in table.get(table.organiser, "campaign").text
    table.post(table.rival, "witness-dice", entry=thrown)
    assert table.url("witness") not in home(table.organiser) + table.get(table.organiser, "campaign").text


def test_a_post_battle_under_way_is_never_held_up(night):
    browser_of(night.organiser.user).post(
        f"/campaigns/{night.campaign.slug}/log/witness/rule/", {"key": "k", "required": "yes"}
    )
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("won", down(ann["Mara"]))
    ann.tap([2, 2])
    ann.tap([1, 2])
    ann.pick("Sell 1")
    assert ann.sequence.finished
    assert "Ask bob or olga to witness them" in ann.meet(guest="Visitors", rating=90).text
