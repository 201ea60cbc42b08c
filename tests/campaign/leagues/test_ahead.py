"""Long sums are done with no lock held."""

import pytest
from django.db import connection
from django.urls import reverse

from campaign.editor.publishing import versions
from campaign.editor.workbench import house_draft
from campaign.leagues.ahead import MOST_TRIES, ahead, working_ahead
from campaign.leagues.models import Pairing, Round
from campaign.leagues.season import matching
from campaign.ledger.verifying import verify_chain
from campaign.packs.store import last_version
from tests.support.club import browser_of
from tests.support.club_night import Night


@pytest.fixture
def locked_during(monkeypatch):
    """Whether a transaction was open, for each call of a function."""

    def watch(module, name):
        real, usual, seen = getattr(module, name), len(connection.savepoint_ids), []
        monkeypatch.setattr(
            module, name, lambda given: seen.append(len(connection.savepoint_ids) > usual) or real(given)
        )
        return seen

    return watch


def test_a_large_round_is_paired_outside_the_lock_and_begins_once(db, locked_during, monkeypatch):
    night = Night()
    monkeypatch.setattr(matching, "QUICKLY_MATCHED", 1)
    seen, form = locked_during(matching, "_matched"), {"setting": night.campaign.setting, "method": "swiss", "key": "a"}
    page = browser_of(night.organiser.user).post(reverse("new-round", args=[night.campaign.slug]), form, follow=True)
    assert seen == [False] and page.text.count("Round 2 has begun") == 1
    assert Round.objects.count() == 2 and Pairing.objects.get().round.number == 2
    assert verify_chain(night.campaign.chain) is None


def test_house_rules_are_checked_outside_the_lock(db, locked_during):
    night = Night()
    draft = house_draft(night.campaign)
    versions.replace_draft(draft, f"{draft.text}items: {{sword: {{cost: 9}}}}\n", draft.revision)
    form, seen = (
        {"previewed": versions.propose(house_draft(night.campaign)).stamp, "key": "a"},
        locked_during(versions, "_faults"),
    )
    browser_of(night.organiser.user).post(reverse("editor-publish", args=[night.campaign.slug]), form)
    assert seen == [False] and last_version(draft.slug).number == 1


def test_a_sum_whose_terms_keep_changing_is_done_under_the_lock_in_the_end():
    terms = iter(range(100))
    assert working_ahead(lambda: ahead(str, next(terms))) == str(MOST_TRIES)
