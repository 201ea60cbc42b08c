"""Two warbands that have met, and a way to log dice for them."""

import pytest

from campaign.engine.story import Line
from campaign.leagues.acting import acting
from campaign.leagues.operations.battles import open_battle
from campaign.leagues.operations.witnessing import set_witness_rule
from tests.support.club import Club


def roll(*faces, source="table", **more):
    fields = {"expression": f"{len(faces)}D6", "sides": [6] * len(faces), "total": sum(faces)} | more
    return Line("roll", "Crossing", faces=list(faces), source=source, **fields)


class Table(Club):
    """`player` has the Halberds and `rival` the Cult. `third` has the Rats, who were not in the battle."""

    def __init__(self, *args, **more):
        super().__init__(*args, **more)
        self.third = self.join(f"{more.get('prefix', '')}tomas")
        self.halberds = self.enter(self.player, "Halberds")
        self.cult = self.enter(self.rival, "Cult")
        self.rats = self.enter(self.third, "Rats")
        self.battle = self.meet(self.halberds, self.cult)

    def meet(self, *entrants, guests=()):
        with acting(self.organiser) as operation:
            return open_battle(operation, entrants, guests)

    def write(self, member, kind, sentence="Something happens", **more):
        with acting(member) as operation:
            return operation.ledger.log(kind, sentence, **more).number

    def throw(self, by=None, about=None, source="table", **more):
        about = [row.uuid for row in about or (self.halberds, self.battle)]
        lines = [roll(4, 5, source=source)]
        return self.write(by or self.player, "explore", "Halberds explore", about=about, lines=lines, **more)

    def require_witnesses(self, required=True):
        with acting(self.organiser) as operation:
            set_witness_rule(operation, required)
        self.campaign.refresh_from_db()


@pytest.fixture
def table(packs):
    return Table()
