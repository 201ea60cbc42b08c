"""An undo passes over the entries that name nothing which it touches."""

import json
from types import SimpleNamespace

from campaign.engine.errors import Refused
from campaign.leagues.operations.undo import plan_undo
from campaign.ledger import models, undoing


def outcome(campaign, number):
    try:
        return plan_undo(campaign, [number]).numbers
    except Refused as refusal:
        return str(refusal)


def test_it_finds_all_that_reading_every_entry_would(long_season, monkeypatch):
    campaign = long_season.campaign
    numbers = range(1, campaign.chain.length + 1)
    quickly = [outcome(campaign, number) for number in numbers]
    assert any(isinstance(each, list) and len(each) > 10 for each in quickly)
    monkeypatch.setattr(undoing._Footprint, "may_bear_on", lambda *_: True)
    assert quickly == [outcome(campaign, number) for number in numbers]


def test_it_parses_no_more_of_a_longer_log(long_season, monkeypatch):
    long_season.grow()
    number, parsed = long_season.campaign.chain.entries.filter(kind="pairing").latest("number").number, []
    monkeypatch.setattr(models, "json", SimpleNamespace(loads=lambda text: parsed.append(text) or json.loads(text)))

    def cost():
        parsed.clear()
        assert outcome(long_season.campaign, number) == [number]
        return len(parsed)

    short = cost()
    long_season.grow(rounds=5, entries=1000)
    assert 0 < cost() == short
