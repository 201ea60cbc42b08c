"""An archive is untrusted. Each of these is refused with its cause, and leaves nothing behind."""

import gzip
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest

from campaign.accounts.models import User
from campaign.archives.campaigns import importing
from campaign.archives.campaigns.contents import LARGEST_FILE, LIMITS
from campaign.engine.errors import Refused
from campaign.leagues.models import Entrant
from campaign.ledger.verifying import verify_chain
from campaign.packs.store import digest_of
from tests.campaign.archives.files import Unpacked, another_site, archive_of, everything, take_in
from tests.factories import UserFactory
from tests.support.club import TOWN, Club


@pytest.fixture
def content(packs):
    UserFactory(username="importer")
    with another_site():
        there = Club()
        there.fight({there.enter(there.player, "Halberds"): "won", there.enter(there.rival, "Rats"): "lost"})
        return archive_of(there.organiser)


def assert_refused(content, cause):
    before = everything()
    with pytest.raises(Refused, match=cause):
        take_in(content)
    assert everything() == before


def setting(table, **values):
    return lambda file: file.tables[table][-1].update(values)


def pack_of(text):
    def change(file):
        row, pins = file.tables["packs.packversion"][0], file.tables["leagues.campaign"][0]["packs"]
        files = {"pack.yaml": text}
        file.tables["packs.packversion"].append(row | {"id": 9999, "files": files, "digest": digest_of(files)})
        pins["town"] = [digest_of(files)]

    return change


def rewrite_entry(file):
    entry = file.tables["ledger.entry"][1]
    entry["payload"] = entry["payload"].replace("A new player", "A cheat")


def add_accounts(file):
    file.tables["accounts.user"], file.columns["accounts.user"] = [{"id": 1}], ["id"]


def repeat_row(file):
    file.tables["leagues.side"].append(file.tables["leagues.side"][0] | {"id": 9999})


FORGERIES = {
    "entry 2: it does not match its hash": rewrite_entry,
    "is 100 in the ledger, but 999": setting("leagues.entrant", rating=999),
    "entry 6: it is missing": lambda file: (file.tables["ledger.entry"].pop(), file.tables["ledger.mention"].pop()),
    "index of what it mentions": lambda file: file.tables["ledger.mention"].pop(),
    "refers to leagues.member 9999, which is not in the archive": setting("leagues.entrant", player_id=9999),
    "refers to accounts.user 1": setting("leagues.member", user_id=1),
    "bad rating .it is the wrong kind": setting("leagues.entrant", rating="high"),
    "bad rating .Ensure this value is less": setting("leagues.entrant", rating=10**30),
    "bad name .Ensure this value has at most 60": setting("leagues.member", name="x" * 61),
    "bad name .it holds a character": setting("leagues.member", name="a\0b"),
    "bad role": setting("leagues.member", role="emperor"),
    "bad campaign_id .it is empty": setting("leagues.side", campaign_id=None),
    "bad started .it has no time zone": setting("leagues.battle", started="2030-01-01T10:00:00"),
    "bad scoring .it should be a mapping": setting("leagues.campaign", scoring=[1]),
    "bad slug": setting("leagues.campaign", slug="../../admin"),
    "A row of leagues.side cannot be stored": repeat_row,
    "table 'accounts.user', which has no place": add_accounts,
    "lacks the table leagues.side": lambda file: file.tables.pop("leagues.side"),
    "columns of leagues.side": lambda file: file.columns["leagues.side"].remove("rating"),
    "holds no campaign": lambda file: file.tables["leagues.campaign"].clear(),
    "lacks a pack": lambda file: file.tables["packs.packversion"].pop(),
    "does not match its hash, so it was altered.$": setting("packs.packversion", files={"pack.yaml": "id: marsh"}),
    "not made of YAML files": setting("packs.packversion", files={"../x.yaml": ""}),
    "cannot be read: pack.yaml, line 1: a pack has no aliases": pack_of("a: [&x [1], *x]"),
    "rules for town do not load on this server.*chess": pack_of(TOWN.replace("skirmish", "chess")),
    "newer release.*newer format": lambda file: file.header.update(version=2),
    "newer release.*ledger.0099_later": lambda file: file.header["migrations"]["ledger"].append("0099_later"),
    "backup of a whole site": lambda file: file.header.update(format="wyrdledger-backup"),
}


def test_forgeries(content):
    for cause, forge in FORGERIES.items():
        file = Unpacked(content)
        forge(file)
        assert_refused(file.packed(), cause)
    assert take_in(Unpacked(content).packed()).organises


def test_a_row_cannot_be_tied_to_another_campaigns(content):
    neighbour = Club("Neighbours", "x")
    for number in range(5):
        theirs = neighbour.enter(neighbour.player, f"Band {number}")
    file = Unpacked(content)
    file.tables["leagues.side"][0]["entrant_id"] = theirs.pk
    assert_refused(file.packed(), f"refers to leagues.entrant {theirs.pk}, which is not in the archive")


def test_a_sound_ledger_of_nonsense_is_not_kept(packs):
    UserFactory(username="importer")
    with another_site():
        there = Club()
        there.save(there.player, Entrant(campaign=there.campaign, kind="dragon", name="Odd", player=there.player))
        content = archive_of(there.organiser)
    assert_refused(content, "cannot be played here.*dragon")


def test_damaged_and_foreign_files(content):
    lines = gzip.decompress(content)
    for bad, cause in [
        (b"", "empty"),
        (b"PK\x03\x04", "not a campaign archive"),
        (gzip.compress(b"[" * 100_000), "not a campaign archive"),
        (content[:-5], "cut short"),
        (content[: len(content) // 2], "cut short"),
        (gzip.compress(b"".join(lines.splitlines(True)[:-1])), "cut short"),
        (content[:-8] + b"\0" * 8, "does not unpack"),
        (gzip.compress(lines.replace(b'"pieter"', b'"pietro"')), "checksum"),
        (content + content, "goes on after"),
    ]:
        assert_refused(bad, cause)


def test_limits(content, monkeypatch):
    opening = gzip.compress(b"".join(gzip.decompress(content).splitlines(True)[:2]))
    assert_refused(opening + gzip.compress(b" " * 10_000_000) * 1000, "A row of an archive has at most 8 MB")
    with pytest.raises(Refused, match="at most 100 MB"):
        importing.import_campaign(BytesIO(bytes(LARGEST_FILE + 1)), User.objects.get())
    monkeypatch.setattr(importing, "LIMITS", replace(LIMITS, rows=10))
    assert_refused(content, "at most 10 rows")
    monkeypatch.setattr(importing, "LIMITS", replace(LIMITS, unpacked=5000))
    assert_refused(content, "unpacks to at most")


def test_junk_in_any_column_is_refused_or_harmless(content):
    chance = Random(8)
    junk = [None, True, -1, 2**63, 1.5, "", "x", "\ud800", "9999-12-31T23:59:59-12:00", [], [[]], {}, {"a": [None]}]
    tables = Unpacked(content).tables
    for table, column in [(name, column) for name, rows in tables.items() if rows for column in rows[0]]:
        file = Unpacked(content)
        file.tables[table][0][column] = chance.choice(junk)
        with another_site(), suppress(Refused):
            assert verify_chain(take_in(file.packed()).campaign.chain) is None
