import csv
import hashlib
import io
import json

import pytest

from campaign.audit import exports
from tests.support.witnesses import Table


def download(table, member, format, **query):
    response = table.get(member, "export-log", format, **query)
    assert response.streaming
    assert response["Content-Disposition"] == f'attachment; filename="{table.campaign.slug}-log.{format}"'
    return b"".join(response.streaming_content).decode("utf-8-sig")


def rows(table, **query):
    return list(csv.DictReader(io.StringIO(download(table, table.rival, "csv", **query), newline="")))


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_a_row_tells_the_entry(table):
    thrown = table.throw(flagged=True)
    table.post(table.rival, "witness-dice", entry=thrown)
    undoing = table.write(table.organiser, "undo", cancels=[thrown])
    [row] = rows(table, dice="table")
    assert row.items() >= {
        ("Entry", str(thrown)),
        ("Person", "pieter"),
        ("About", "Halberds, Halberds v Cult"),
        ("Rolls", "Crossing (2D6, table): 4 5, total 9"),
        ("Witness", "rosa"),
        ("Override", "yes"),
        ("Undone by", str(undoing)),
    }


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1+1", "\t=1", "007", "1/2"])
def test_what_a_spreadsheet_would_work_out_stays_text(table, text):
    table.write(table.player, "note", text)
    assert rows(table, kind="note")[0]["What happened"] == f"'{text}"


def test_other_text_is_untouched(table):
    text = '13 Bäcker, "the Bold"\nmarch'
    table.write(table.player, "note", text)
    assert rows(table, kind="note")[0]["What happened"] == text


def test_the_hashes_can_be_recomputed_from_the_json_alone(table, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 4)
    table.write(table.player, "orders", "March by night", audience=table.halberds.uuid)
    last = table.write(table.player, "note", "Grüße")
    log = json.loads(download(table, table.rival, "json"))
    assert (log["format"], log["version"], log["length"], len(log["entries"])) == ("wyrdledger-log", 1, last, last)
    previous = ""
    for entry in log["entries"]:
        header = entry["header"]
        assert header["previous"] == previous
        assert header["audience"] or sha256(entry["payload"]) == header["payload"]
        previous = sha256(json.dumps(header, sort_keys=True, separators=(",", ":"), ensure_ascii=False))
        assert previous == entry["hash"]
    assert previous == log["head"]
    assert log["people"][header["actor"]] == "pieter"


@pytest.mark.parametrize("format", ["csv", "json"])
def test_no_file_holds_a_secret_or_another_campaign(table, format):
    other = Table("Elsewhere", prefix="2")
    other.write(other.player, "note", "Far away")
    table.throw(audience=table.halberds.uuid)
    for member in (table.player, table.organiser):
        text = download(table, member, format)
        assert not [word for word in ("Halberds explore", "Crossing", "Far away", "2pieter") if word in text]


def test_a_filter_does_not_tell_what_a_secret_is_about(table):
    table.throw(audience=table.halberds.uuid)
    log = json.loads(download(table, table.rival, "json", dice="table"))
    assert (log["filters"], log["entries"]) == ({"dice": "table"}, [])


def test_a_broken_filter_or_format_gives_no_file(table):
    assert table.get(table.rival, "export-log", "csv", battle="x").url == f"{table.url('log')}?battle=x"
    assert table.get(table.rival, "export-log", "xls").status_code == 404
