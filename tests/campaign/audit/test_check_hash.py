import re

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.audit import seals
from campaign.leagues.models import Campaign
from campaign.ledger import triggers
from campaign.ledger.hashing import entry_hash
from campaign.ledger.models import Chain
from tests.support.club import Club


@pytest.fixture
def entries(club, monkeypatch):
    monkeypatch.setattr(seals, "BATCH", 2)
    for _ in range(3):
        club.log(club.player, "Snikt is dead")
    triggers.remove(connection)
    return {entry.number: entry for entry in club.campaign.chain.entries.all()}


def check(club, typed):
    return club.get(club.rival, "check-hash", hash=typed)


def alter(entry, rehash=False):
    entry.payload = entry.payload.replace("dead", "well")
    entry.hash = entry_hash(entry) if rehash else entry.hash
    entry.save()


def test_a_hash_is_found_whole_or_by_its_beginning_however_it_is_typed(club, entries):
    kept = entries[4].hash
    for typed in (kept, kept[:20], " ".join(re.findall("....", kept.upper()))):
        page = check(club, typed).text
        assert f"entry 4, written on {entries[4].at.day} {entries[4].at:%B %Y, %H:%M}" in page
        assert "to the latest, entry 6" in page


def test_the_printed_seal_checks_out(club, entries, rf):
    request = rf.get("/")
    request.campaign = Campaign.objects.get()
    seal = render_to_string("audit/seal.html", {"request": request})
    assert "at entry 6" in seal
    assert "It is that of entry 6" in check(club, re.search("<code>(.*)</code>", seal, re.S)[1]).text


@pytest.mark.parametrize(
    ("typed", "why"),
    [("a" * 19, "This has 19"), ("a" * 65, "This has 65"), ("o" * 20, "“o”"), ("", "required"), ("a" * 999, "at most")],
)
def test_what_is_no_hash_is_told_why(club, typed, why):
    response = check(club, typed)
    assert (response.status_code, why in response.text) == (400, True)


def test_another_campaigns_hash_is_not_found(club):
    assert (
        "No entry has that hash" in check(club, Club("Elsewhere", prefix="2").campaign.chain.entries.last().hash).text
    )


@pytest.mark.parametrize(("altered", "rehash", "blamed"), [(4, False, 4), (6, False, 6), (4, True, 5), (6, True, 6)])
def test_an_altered_entry_before_or_after_breaks_the_chain(club, entries, altered, rehash, blamed):
    alter(entries[altered], rehash)
    page = check(club, entries[5].hash).text
    assert f"fails at entry {blamed}" in page
    assert "checks out" not in page


@pytest.mark.parametrize("lost", [5, 6])
def test_a_missing_entry_breaks_the_chain(club, entries, lost):
    entries[lost].delete()
    assert f"entry {lost}: it is missing" in check(club, entries[4].hash).text


def test_a_rewritten_chain_no_longer_holds_the_hash(club, entries):
    kept, head = entries[5].hash, entries[3].hash
    for number in (4, 5, 6):
        entries[number].previous = head
        alter(entries[number], rehash=True)
        head = entries[number].hash
    Chain.objects.update(head=head)
    assert "No entry has that hash" in check(club, kept).text
    assert "checks out" in check(club, entries[3].hash).text


def test_a_secrets_hash_checks_out_without_telling_it(club):
    secret = club.log(club.player, "March by night", audience=club.enter(club.player, "Halberds").uuid)
    page = check(club, secret.hash).text
    assert ("checks out" in page, "March by night" in page) == (True, False)


def test_the_log_carries_the_latest_hash(night):
    page = night.ann.browser.get(reverse("log", args=[night.campaign.slug])).text
    latest = night.entries()[-1]
    assert f"at entry {latest.number}" in page
    assert " ".join(re.findall("....", latest.hash)) in page
