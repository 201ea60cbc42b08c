import pytest

from rosters.rules import perks
from tests.exploration.wyrdcry.band import COMPANY, SISTERS
from tests.support.club_night import Night


@pytest.fixture
def night(db):
    night = Night(setting="wyrdcry", ann=("mercenaries", COMPANY), bob=("sisters-of-sigmar", SISTERS))
    night.ann.change(lambda sheet: perks.take(sheet, ["hardy", "deeply-religious"]))
    return night
