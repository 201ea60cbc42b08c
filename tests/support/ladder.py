"""A league of plain entrants, with no rosters behind them, run through its pages."""

import secrets

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign
from campaign.leagues.operations import battles
from campaign.leagues.season.history import Season
from campaign.leagues.season.operations.results import confirm
from campaign.leagues.season.standings import standings
from campaign.ledger.verifying import verify_chain
from tests.support.club import Club, browser_of


class Ladder(Club):
    """Entrants are named by one letter. A is the player's, B the rival's, and each other has a player of its own."""

    def __init__(self, names="ABCD", **more):
        super().__init__(**more)
        self.prefix, self.entrants = more.get("prefix", ""), {}
        for name in names:
            self.add(name)

    def add(self, name):
        member = {"A": self.player, "B": self.rival}.get(name) or self.join(f"{self.prefix}player-{name}")
        self.entrants[name] = self.enter(member, name, rating=200 - len(self.entrants))
        return self.entrants[name]

    def __getitem__(self, name):
        return self.entrants[name]

    @property
    def now(self):
        return Campaign.objects.get(pk=self.campaign.pk)

    def send(self, member, name, /, *args, **fields):
        fields = {"key": secrets.token_hex(4), **fields}
        return browser_of(member.user).post(self.url(name, *args), fields, follow=True)

    def run(self, name, /, *args, **fields):
        return self.send(self.organiser, name, *args, **fields)

    def next_round(self, **fields):
        return self.run("new-round", **{"setting": "town"} | fields)

    def seat(self, *matches, number=None):
        seats = {
            str(self[name].uuid): "bye" if len(match) == 1 else place
            for place, match in enumerate(matches, 1)
            for name in match
        }
        return self.run("pair-by-hand", number or self.now.round, **seats)

    def open(self, names, guests=()):
        with acting(self[names[0]].player) as operation:
            return battles.open_battle(operation, [self[name] for name in names], guests)

    def play(self, won="", lost="", drew="", guests=(), confirmed=False):
        """The first to be named reports it. Guests lose."""
        names = won + drew + lost
        battle = self.open(names, guests)
        results = dict.fromkeys(won, "won") | dict.fromkeys(drew, "drew")
        sides = battles.sides_of(battle)
        with acting(self[names[0]].player) as operation:
            battles.report_result(operation, battle, {side.pk: results.get(side.name, "lost") for side in sides})
        with acting(self.organiser) as operation:
            for side in sides if confirmed else []:
                confirm(operation, side)
        return battle

    def matches(self, number=None):
        return Season(self.now).matches_in(number or self.now.round)

    def pairings(self, number=None):
        return sorted("".join(sorted(map(str, match.entrants))) for match in self.matches(number) if match.pairing)

    def table(self):
        return [(standing.rank, standing.entrant.name, standing.points) for standing in standings(self.now)]

    def points(self):
        return {name: points for _, name, points in self.table()}

    @property
    def latest(self):
        return self.campaign.chain.entries.latest("number")

    def verifies(self):
        return verify_chain(self.now.chain) is None


def said(response):
    """The page's text with its white space squeezed."""
    return " ".join(response.text.split())


@pytest.fixture
def ladder(packs):
    ladder = Ladder()
    yield ladder
    assert ladder.verifies()
