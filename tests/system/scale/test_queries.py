"""A page costs the same however large the campaign has grown."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from exploration.simulation.large import crowd

QUERIES = {
    "log": 11,
    "log, older": 11,
    "log of a warband": 11,
    "log of a person": 11,
    "log of a kind": 11,
    "log of a rare kind": 11,
    "log of table dice": 11,
    "log of overrides": 11,
    "standings": 12,
    "record": 10,
    "rounds": 9,
    "round": 11,
    "pair": 10,
    "print-round": 10,
}


def pages(long_season):
    id, get = long_season.first.uuid, long_season.get
    return {
        "log": lambda: get("log"),
        "log, older": lambda: get("log", before=30),
        "log of a warband": lambda: get("log", warband=id),
        "log of a person": lambda: get("log", person=long_season.first.player.uuid),
        "log of a kind": lambda: get("log", kind="explore"),
        "log of a rare kind": lambda: get("log", kind="muster"),
        "log of table dice": lambda: get("log", dice="table"),
        "log of overrides": lambda: get("log", overrides="on"),
        "standings": lambda: get("standings"),
        "record": lambda: get("record", id),
        "rounds": lambda: get("rounds"),
        "round": lambda: get("round", 1),
        "pair": lambda: get("pair", 1),
        "print-round": lambda: get("print-round", 1),
    }


def queries(page):
    page()
    with CaptureQueriesContext(connection) as captured:
        page()
    return len(captured)


def test_query_counts_are_the_same_in_a_small_league_and_a_large_one(long_season):
    assert {name: queries(page) for name, page in pages(long_season).items()} == QUERIES
    long_season.grow(warbands=12, rounds=5, entries=1000)
    crowd(long_season.campaign, 2)
    past = {"round": 10}  # it is no longer open to challenges
    assert {name: queries(page) for name, page in pages(long_season).items()} == QUERIES | past


def steps(page):
    """Of SQLite's virtual machine, in hundreds: they count the rows that were read, whatever the machine's speed."""
    counted = []
    connection.connection.set_progress_handler(lambda: counted.append(1), 100)
    try:
        page()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(counted)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="counts SQLite's steps")
def test_no_page_of_the_log_reads_more_as_the_log_grows(long_season):
    logs = {
        name: page for name, page in pages(long_season).items() if name.startswith("log") and name != "log of a kind"
    }
    logs["log of a group"] = lambda: long_season.get("log", kind="all:the-campaign")
    long_season.grow(warbands=4, rounds=2, entries=1000)
    short = {name: steps(page) for name, page in logs.items()}
    long_season.grow(warbands=4, rounds=3, entries=6000)
    assert {name: long for name, page in logs.items() if (long := steps(page)) > short[name] * 1.3} == {}
