"""A spoilt archive or backup is refused with its cause and changes nothing, or else is taken in whole."""

from io import BytesIO

import pytest
from django.db import connection
from django.urls import reverse

from campaign.archives.backups import restoring
from campaign.archives.backups.writing import back_up
from campaign.engine.errors import Refused
from campaign.hosting.progress import Progress
from campaign.leagues.models import Campaign
from campaign.ledger.verifying import verify_chain
from campaign.packs.models import PackVersion
from exploration.models import Sequence
from tests.campaign.archives.files import Unpacked, archive_of, take_in
from tests.factories import UserFactory
from tests.support.club import Club
from tests.support.junk import DEPTH, Findings, chance_for, spoil_bytes, spoil_document
from tests.system.every_url.midseason import Midseason
from tests.system.fuzzing.visiting import Visitor, rolled_back, watching_writes

pytestmark = pytest.mark.django_db


def spoil_file(content, chance, favoured=()):
    """Mostly with a checksum that fits. `favoured` tables get half of the turns."""
    if chance.random() < 0.15:
        return spoil_bytes(content, chance)
    file = Unpacked(content)
    if chance.random() < 0.15:
        file.header, how = spoil_document(file.header, chance)
        return file.packed(), f"the header's {how}"
    filled = [name for name, rows in file.tables.items() if rows]
    name = chance.choice(favoured if favoured and chance.random() < 0.5 else filled)
    row = chance.choice(file.tables[name][-3:])
    column = chance.choice(list(row))
    spoilt, how = spoil_document({column: row[column]}, chance)
    row[column] = spoilt.get(column)
    return file.packed(), f"in {name}, {how}"


def test_a_campaign_archive():
    findings, chance = Findings(), chance_for("archive")
    with rolled_back():
        content = archive_of(Midseason("Ostermark").organiser)
    visitor = Visitor({"importer": UserFactory(username="importer")})
    for _ in range(6 * DEPTH):
        # The ledger vouches for the other tables.
        spoilt, how = spoil_file(content, chance, ["exploration.sequence", "exploration.run"])
        with findings.trying(how), rolled_back():
            try:
                with watching_writes() as written:
                    campaign = take_in(spoilt).campaign
            except Refused as refusal:
                assert str(refusal).encode() and not written
                continue
            assert verify_chain(campaign.chain) is None
            visitor.open("importer", reverse("campaign", args=[campaign.slug]))
            for sequence in Sequence.objects.order_by("-pk")[:2]:
                visitor.open("importer", sequence.get_absolute_url())
    findings.require_none()


@pytest.mark.usefixtures("packs")
def test_a_backup(tmp_path, settings, monkeypatch):
    settings.DATA, findings, chance = tmp_path, Findings(), chance_for("backup")
    # Loading the shipped packs would take most of each try.
    monkeypatch.setattr(restoring, "publish_shipped", lambda: None)
    PackVersion.objects.filter(shipped=True).delete()
    club = Club()
    club.fight({club.enter(club.player, "Halberds"): "won", club.enter(club.rival, "Rats"): "lost"})
    back_up(tmp_path / "site.wyrd", Progress())
    connection.check_constraints()  # PostgreSQL alters no table that has checks waiting
    for _ in range(12 * DEPTH):
        spoilt, how = spoil_file((tmp_path / "site.wyrd").read_bytes(), chance)
        with findings.trying(how), rolled_back():
            try:
                with watching_writes() as written:
                    restoring.restore(BytesIO(spoilt), Progress(), replace=True, prepare=lambda: None)
            except Refused as refusal:
                assert str(refusal).encode() and not written
            else:
                assert Campaign.objects.count() == 1
    findings.require_none()
