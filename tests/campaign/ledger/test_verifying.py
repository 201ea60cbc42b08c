from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.db import connection

from campaign.leagues.acting import acting
from campaign.leagues.models import Entrant
from campaign.ledger import triggers, verifying
from campaign.ledger.hashing import entry_hash
from campaign.ledger.models import Cancellation, Chain, Entry, Mention
from campaign.ledger.verifying import verify_chain


@pytest.fixture
def halberds(club, monkeypatch):
    """Entry 4 makes the entrant, 5 raises its rating to 120, and 6 cancels 3. The triggers are then taken off."""
    monkeypatch.setattr(verifying, "BATCH", 4)
    entrant = club.enter(club.player, "Halberds")
    entrant.rating = 120
    club.save(club.player, entrant)
    club.log(club.organiser, "Taken back", cancels=[3])
    connection.check_constraints()
    triggers.remove(connection)
    return entrant


def assert_fault(club, number, *words):
    fault = verify_chain(club.campaign.chain)
    assert fault.number == number
    assert all(word in fault.problem for word in words), fault.problem


def rewrite(number, old, new):
    entry = Entry.objects.get(number=number)
    assert old in entry.payload
    entry.payload = entry.payload.replace(old, new)
    entry.hash = entry_hash(entry)
    entry.save()


def test_an_honest_chain_has_no_fault(club, halberds):
    club.fight({halberds: "won", club.enter(club.rival, "Skitterclaw"): "lost"})
    club.rival.user.delete()
    assert verify_chain(club.campaign.chain) is None
    assert club.campaign.chain.length == 8


@pytest.mark.parametrize(
    "edit",
    [
        {"payload": "{}"},
        {"kind": "other"},
        {"actor": None},
        {"action": 1},
        {"audience": uuid4()},
        {"at": datetime(2020, 1, 1, tzinfo=UTC)},
        {"previous": "0" * 64},
        {"hash": "0" * 64},
    ],
    ids=lambda edit: next(iter(edit)),
)
def test_any_edit_names_the_first_edited_entry(club, halberds, edit):
    Entry.objects.filter(number__in=[2, 5]).update(**edit)
    assert_fault(club, 2, "altered")


def test_an_entry_rehashed_after_an_edit_breaks_the_next_link(club, halberds):
    rewrite(2, "joins", "leaves")
    assert_fault(club, 3, "entry before it")


def test_the_last_entry_rehashed_does_not_match_the_head(club, halberds):
    rewrite(6, "Taken back", "Kept")
    assert_fault(club, 6, "head")


@pytest.mark.parametrize("number", [1, 5, 6])
def test_a_deleted_entry_is_missed(club, halberds, number):
    Mention.objects.filter(entry__number=number).delete()
    Cancellation.objects.filter(by__number=number).delete()
    Entry.objects.filter(number=number).delete()
    assert_fault(club, number, "missing")


def test_an_entry_past_the_recorded_length(club, halberds):
    Chain.objects.update(length=5)
    assert_fault(club, 6, "past the end")


def test_an_entry_hidden_from_a_warbands_history(club, halberds):
    Mention.objects.filter(entry__number=5).delete()
    assert_fault(club, 5, "mentions")


def test_an_entry_struck_out_by_the_index_alone(club, halberds):
    Cancellation.objects.create(entry=Entry.objects.get(number=4), by=Entry.objects.get(number=5))
    assert_fault(club, 5, "cancels")


def test_a_cancellation_dropped_from_the_index(club, halberds):
    Cancellation.objects.all().delete()
    assert_fault(club, 6, "cancels")


def test_a_payload_that_cannot_be_read(club, halberds):
    rewrite(5, '"changes"', "changes")
    assert_fault(club, 5, "cannot be read")


def test_an_edited_row_names_its_last_entry_the_field_and_both_values(club, halberds):
    Entrant.objects.update(rating=999)
    assert_fault(club, 5, "Halberds", "rating", "120 in the ledger", "999 in the database")


def test_a_later_operation_does_not_launder_an_edited_row(club, halberds):
    Entrant.objects.update(rating=999)
    halberds.rating = 1000
    club.save(club.player, halberds)
    assert_fault(club, 7, "rating", "999", "120")


def test_a_deleted_row(club, halberds):
    halberds.delete()
    assert_fault(club, 5, "Halberds", "missing from the database")


def test_a_row_that_no_entry_made(club, halberds):
    Entrant.objects.create(campaign=club.campaign, kind="warband", name="Stowaways", player=club.player)
    assert_fault(club, None, "Stowaways", "no entry created it")


def test_a_logged_deletion_holds_until_the_row_comes_back(club, halberds):
    with acting(club.player) as operation:
        operation.ledger.delete(halberds)
        operation.ledger.log("test", "Disbanded")
    assert verify_chain(club.campaign.chain) is None
    halberds.save()
    assert_fault(club, 7, "deleted it")


def test_a_field_added_since_a_row_was_logged_must_hold_its_default(club, monkeypatch):
    with monkeypatch.context() as earlier_version:
        earlier_version.setattr(Entrant, "unrecorded", ("rating",))
        club.enter(club.player, "Halberds", rating=0)
    assert verify_chain(club.campaign.chain) is None
    Entrant.objects.update(rating=7)
    assert_fault(club, 4, "rating")


@pytest.mark.django_db(transaction=True)
def test_writing_meanwhile_gives_no_false_alarm(club):
    entrant = club.enter(club.player, "Halberds")

    def write():
        try:
            for rating in range(40):
                entrant.rating = rating
                club.save(club.player, entrant)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write)
        while not writer.done():
            assert verify_chain(club.campaign.chain) is None
        writer.result()
    assert verify_chain(club.campaign.chain) is None
    assert club.campaign.chain.length == 44
