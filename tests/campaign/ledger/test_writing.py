import hashlib

import pytest

from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.ledger.models import Entry
from campaign.ledger.writing import AlreadyDone


def test_the_hash_is_the_documented_one(club):
    entry = club.log(club.player, "Größe")
    header = (
        f'{{"action":4,"actor":"{club.player.uuid}","at":"{entry.at:%Y-%m-%dT%H:%M:%S.%f}+00:00","audience":null,'
        f'"format":1,"kind":"test","number":4,"payload":"{hashlib.sha256(entry.payload.encode()).hexdigest()}",'
        f'"previous":"{Entry.objects.get(number=3).hash}"}}'
    )
    assert entry.hash == hashlib.sha256(header.encode()).hexdigest()


def test_a_change_that_is_not_logged_is_not_kept(club):
    with pytest.raises(RuntimeError, match="without logging"), acting(club.organiser) as operation:
        operation.campaign.name = "Renamed"
        operation.ledger.save(operation.campaign)
    club.campaign.refresh_from_db()
    assert club.campaign.name == "Ostermark League"


def test_a_refused_operation_leaves_no_entry_and_its_key_unspent(club):
    with pytest.raises(Refused), acting(club.player, "key") as operation:
        operation.ledger.log("test", "Half done")
        raise Refused("No.")
    with acting(club.player, "key") as operation:
        assert operation.ledger.log("test", "Done").number == 4
    with pytest.raises(AlreadyDone), acting(club.player, "key"):
        pass
