"""Long jobs hold a batch at a time, and say how far they have got."""

import tracemalloc
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.core.management.base import OutputWrapper
from django.db import connection
from django.db.models import Sum
from django.db.models.functions import Length

from campaign.archives import tables
from campaign.archives.campaigns import importing
from campaign.archives.campaigns.exporting import export_campaign
from campaign.audit import exports, seals
from campaign.hosting.progress import Progress
from campaign.leagues.models import Campaign
from campaign.ledger import triggers, verifying
from campaign.ledger.models import Entry, Mention
from campaign.management.commands import verify


def peak(job):
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def logged_bytes():
    return Entry.objects.aggregate(size=Sum(Length("payload")))["size"]


def test_memory_does_not_grow_with_the_log(long_season, monkeypatch, tmp_path):
    for module in (verifying, exports, seals, tables):
        monkeypatch.setattr(module, "BATCH", 50)

    def download(format):
        assert sum(map(len, long_season.get("export-log", format).streaming_content)) > 50_000

    def archive():
        with (tmp_path / "archive").open("wb") as out:
            export_campaign(long_season.campaign, out)

    jobs = {
        "verify": lambda: verifying.verify_chain(long_season.campaign.chain),
        "check a hash": lambda: seals.check_hash(long_season.campaign.pk, long_season.campaign.chain.head),
        "csv": lambda: download("csv"),
        "json": lambda: download("json"),
        "archive": archive,
    }
    long_season.grow(warbands=2, rounds=2, entries=250)
    short, size = {name: peak(job) for name, job in jobs.items()}, logged_bytes()
    long_season.grow(warbands=2, rounds=3, entries=1500)
    allowed = (logged_bytes() - size) / 2
    assert {name: more for name, job in jobs.items() if (more := peak(job) - short[name]) > allowed} == {}


def run(*arguments):
    out, err = StringIO(), StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_long_commands_count_up_on_stderr_and_leave_stdout_to_the_result(long_season, monkeypatch, tmp_path):
    long_season.grow()
    monkeypatch.setattr(Progress, "LONG", 1)
    monkeypatch.setattr(verify, "WORTH_COUNTING", 100)
    archive = tmp_path / "archive.wyrd"
    for command, stages in {
        ("verify",): ["Verifying Trial (trial)"],
        ("backup", tmp_path / "backup.wyrd"): ["Saving"],
        ("export-campaign", "trial", archive): ["Saving"],
        ("import-campaign", archive, "--organiser", "organiser", "--copy"): ["Storing", "Verifying the log"],
    }.items():
        out, err = run(*command)
        assert out and "…" not in out
        assert [stage for stage in stages if f"{stage}… 50% of " in err and f"{stage}… 100% of " in err] == stages
    assert run("verify", "--verbosity", 0)[1] == ""


class Terminal(StringIO):
    def isatty(self):
        return True


def test_a_terminal_gets_one_line_and_a_log_a_line_for_each_tenth():
    terminal, log = Terminal(), StringIO()
    for out in (terminal, log):
        progress = Progress(OutputWrapper(out))
        progress.stage("Counting", 40_000, "sheep")
        for _ in range(40):
            progress.advance(1000)
        progress.close()
    assert terminal.getvalue().count("\n") == 1
    assert terminal.getvalue().endswith("\rCounting… 97% of 40,000 sheep\rCounting… 100% of 40,000 sheep\n")
    assert log.getvalue().splitlines() == [
        "Counting…",
        *(f"Counting… {n}% of 40,000 sheep" for n in range(10, 101, 10)),
    ]


def test_an_admin_can_import_an_archive_past_the_limits(long_season, monkeypatch, tmp_path):
    archive = tmp_path / "archive.wyrd"
    run("export-campaign", "trial", archive)
    monkeypatch.setattr(importing, "LIMITS", replace(importing.LIMITS, rows=10))
    arguments = "import-campaign", archive, "--organiser", "organiser", "--copy"
    with pytest.raises(CommandError, match=r"at most 10 rows\. If you trust the file, add --any-size"):
        run(*arguments)
    run(*arguments, "--any-size")
    assert Campaign.objects.count() == 2


def test_an_entry_stored_out_of_order_does_not_verify(long_season):
    entry, later = Entry.objects.get(number=5), Entry.objects.latest("pk").pk + 1
    connection.check_constraints()
    triggers.remove(connection)
    Mention.objects.filter(entry=entry).update(entry=later)
    Entry.objects.filter(pk=entry.pk).update(id=later)
    assert "entry 6: it is stored out of its order" in str(verifying.verify_chain(long_season.campaign.chain))
