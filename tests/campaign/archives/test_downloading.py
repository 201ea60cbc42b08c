"""A download begins while its file is being written."""

import threading
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from campaign.archives import container, spooling, tables
from campaign.archives.views import downloading
from campaign.engine.errors import Refused
from campaign.leagues.models import Campaign
from tests.campaign.archives.files import Unpacked, in_another_thread, take_in

LONG_ENOUGH = 60  # seconds; only a test that is failing waits so long


@pytest.fixture
def export(transactional_db, club, monkeypatch):
    """It stops part of the way through the log until `go` is set, and then raises `fault` if there is one."""
    export = SimpleNamespace(go=threading.Event(), stopped=threading.Event(), fault=None, tables=[], thread=None)
    table_of = tables.table_of

    def slowly(rows):
        for place, row in enumerate(rows):
            if place == 50:
                export.thread = threading.current_thread()
                export.stopped.set()
                assert export.go.wait(LONG_ENOUGH)
                if export.fault:
                    raise export.fault
            yield row

    def watched(rows):
        table = table_of(rows)
        export.tables.append(table.name)
        return container.Table(table.name, table.columns, slowly(table.rows))

    monkeypatch.setattr(tables, "table_of", watched)
    monkeypatch.setattr(tables, "BATCH", 10)
    monkeypatch.setattr(container, "MEGABYTE", 100)  # its buffer
    monkeypatch.setattr(spooling, "HEAD_START", 1)
    for number in range(500):
        club.log(club.organiser, f"Note {number}")
    export.response = club.get(club.organiser, "campaign-file")
    export.pieces = iter(export.response.streaming_content)
    export.first = next(export.pieces)
    assert export.stopped.wait(LONG_ENOUGH)
    yield export
    export.go.set()
    export.response.close()


def test_it_is_of_one_moment_and_holds_up_no_writer(export, club):
    assert export.first.startswith(b"\x1f\x8b") and "Content-Length" not in export.response
    assert "rosters.warband" not in export.tables
    in_another_thread(lambda: club.enter(club.join("late"), "Latecomers"))
    export.go.set()
    export.thread.join(LONG_ENOUGH)
    assert not export.thread.is_alive(), "Its transaction waits for a phone that has read almost nothing"
    content = export.first + b"".join(export.pieces)
    found = Unpacked(content).tables
    assert [len(found[name]) for name in ("ledger.entry", "leagues.member", "leagues.entrant")] == [503, 3, 0]
    assert take_in(content, copy=True).campaign.name == "Ostermark League (copy)"
    for cut in (*range(2, len(content), len(content) // 20), len(content) - 1):
        with pytest.raises(Refused, match="cut short"):
            take_in(content[:cut], copy=True)
    assert Campaign.objects.count() == 2


def test_a_download_that_is_given_up_stops_the_export(transactional_db, club, monkeypatch):
    stopped_by = []

    def endless(campaign, out, organiser):
        try:
            while True:
                out.write(b"more")
        except spooling.Abandoned as error:
            stopped_by.append(error)
            raise

    monkeypatch.setattr(downloading, "export_campaign", endless)
    monkeypatch.setattr(spooling, "HEAD_START", 1)
    club.get(club.organiser, "campaign-file").close()
    assert stopped_by


def test_a_file_that_the_server_could_not_finish_is_refused(export):
    export.fault, content = OperationalError("The database went away"), export.first
    export.go.set()
    with pytest.raises(OperationalError):  # for the server to log
        for piece in export.pieces:
            content += piece
    with pytest.raises(Refused, match="cut short"):
        take_in(content, copy=True)


def test_a_small_campaign_comes_with_its_length_or_not_at_all(transactional_db, club, monkeypatch):
    response = club.get(club.organiser, "campaign-file")
    assert int(response["Content-Length"]) == len(response.getvalue())

    def full(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(tables, "table_of", full)
    with pytest.raises(OperationalError):
        club.get(club.organiser, "campaign-file")
