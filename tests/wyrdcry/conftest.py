import pytest

from rosters.rules import perks
from tests.exploration.club_night import Night
from tests.wyrdcry.band import COMPANY, SISTERS


@pytest.fixture
def night(db):
    night = Night(setting="wyrdcry", ann=("mercenaries", COMPANY), bob=("sisters-of-sigmar", SISTERS))
    night.ann.change(lambda sheet: perks.take(sheet, ["hardy", "deeply-religious"]))
    return night
