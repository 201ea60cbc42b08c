"""A league in the tests' database, real servers on that database, and an audit of what their players were told."""

import os
import subprocess
from collections import Counter
from dataclasses import dataclass
from itertools import cycle
from random import Random
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from django.urls import resolve, reverse

from campaign.leagues.models import Battle, Member, Side
from exploration.battles.recording import RECORD
from exploration.models import Run, Sequence
from exploration.simulation.players import RandomPlayer
from rosters.models import Warband
from rosters.store import warband_rules
from tests.factories import CampaignFactory, MemberFactory, UserFactory
from tests.support.club import browser_of
from tests.support.servers import COMMAND, shell
from tests.system.faults.phones import Phone, Wifi
from tests.system.faults.players import Player, acknowledges

LATER = (Sequence.Kind.ERRAND, Sequence.Kind.CATCH_UP)


@dataclass
class Seat:
    member: Member
    warband: Warband
    warriors: set
    player: Player
    result: str
    rival: "Seat" = None


class League:
    """Each warband has an opponent, and the two agree on who won."""

    def __init__(self, data, size, *, unruly):
        name = connection.settings_dict["NAME"]
        on_sqlite = connection.vendor == "sqlite"
        url = f"sqlite:///{name}" if on_sqlite else urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()
        self.environment = shell(data) | {"DATABASE_URL": url, "WYRDLEDGER_SECRET_KEY": settings.SECRET_KEY}
        self.wifi, self.unruly = Wifi(), unruly
        organiser = UserFactory(username="organiser")
        self.campaign = CampaignFactory(user=organiser, name="Ostermark", setting="empire-in-flames")
        self._setting_up = list(self.campaign.chain.entries.values_list("number", flat=True))
        self.seats, self._types = [], cycle(warband_rules(self.campaign.stack).warbands)
        for _ in range(size // 2):
            self.add_table()

    def add_table(self):
        first, second = (self._seat(len(self.seats) + place, next(self._types)) for place in range(2))
        first.rival, second.rival = second, first
        self.seats += [first, second]
        return first, second

    def _seat(self, number, type_id):
        chance, entries = Random(number), self.campaign.chain.entries
        before = entries.count()
        founder = RandomPlayer(MemberFactory(campaign=self.campaign, user__username=f"player{number}"), chance)
        founder.found(type_id, f"Warband {number}")
        self._setting_up += range(before + 1, entries.count() + 1)
        cookies = {name: cookie.value for name, cookie in browser_of(founder.member.user).cookies.items()}
        phone = Phone(self.wifi, cookies, scripts=number % 5 > 0)
        player = Player(phone, chance, ["app", "table", "either"][number % 3], self.unruly)
        warriors = {warrior.id for warrior in founder.sheet.roster.living}
        return Seat(founder.member, founder.warband, warriors, player, ["won", "lost"][number % 2])

    def fight(self, seat):
        path = reverse("new-battle", args=[self.campaign.slug, seat.warband.uuid])
        seat.player.fight(path, str(seat.rival.warband.uuid), seat.result, seat.warriors)

    def settle_captives(self):
        """Each errand and catch-up is played by whoever it waits for."""
        players = {seat.warband.entrant_id: seat.player for seat in self.seats}
        for _ in range(10 * len(players)):
            if not (errand := Sequence.objects.filter(finished=None, kind__in=LATER).order_by("pk").first()):
                return
            player = players[errand.waiting_on_id]
            player.play_out(player.phone.open(errand.get_absolute_url()))

    def audit(self, seats):
        """Compare what the phones of `seats` heard with the database. Returns the number of answers."""
        entries = {entry.number: entry for entry in self.campaign.chain.entries.exclude(number__in=self._setting_up)}
        runs = {(str(run.sequence.uuid), run.position): run for run in Run.objects.select_related("sequence")}
        _check_battles(seats, entries)
        _check_runs(runs.values(), entries)
        actions = [_action_of(tap, seat, runs, entries) for seat in seats for tap in _acknowledged(seat.player.phone)]
        answering = {entries[answer["entry"]].action for run in runs.values() for answer in run.answers}
        assert sorted(actions) == sorted(answering), "Each acknowledged tap, and no other, is one operation."
        verified = subprocess.run([*COMMAND, "verify"], env=self.environment, capture_output=True, text=True)
        assert verified.returncode == 0 and "intact" in verified.stdout, verified.stderr
        return len(actions)


def _acknowledged(phone):
    """The answers that were taken. However often one came back, it was always to the same place."""
    taken = {tap: location for tap, _, location in phone.heard if acknowledges(location)}
    assert [(tap, location) for tap, _, location in phone.heard if taken.get(tap, location) != location] == []
    return [tap for tap in taken if tap["question"]]  # the tap that begins a catch-up answers nothing


def _check_battles(seats, entries):
    """One battle a table, with the result and the casualties that were tapped in, and everything finished."""
    tables = len(seats) // 2
    kinds = Counter(entry.kind for entry in entries.values())
    assert (Battle.objects.count(), kinds["battle"], kinds["result"], kinds["confirm"]) == (tables,) * 4
    assert not Sequence.objects.filter(finished=None).exists()
    for seat in seats:
        side = Side.objects.get(entrant=seat.warband.entrant_id)
        known = Sequence.objects.get(warband=seat.warband, kind="post-battle").battle
        assert (side.result, side.confirmed, known["result"]) == (seat.result, True, seat.result)
        down = {id: fared["down"] for id, fared in known["warriors"].items() if fared["down"]}
        assert down == Counter(name.split(":")[1] for name in seat.player.casualties)


def _check_runs(runs, entries):
    """Every entry is one run's, and holds just the dice and choices that the run has on file, each once."""
    played = [number for number, entry in entries.items() if entry.kind not in ("battle", "result", "confirm", RECORD)]
    assert sorted(number for run in runs for number in run.entries) == sorted(played)
    for run in runs:
        assert run.done and len({answer["key"] for answer in run.answers}) == len(run.answers), run.answers
        lines = [(number, line) for number in run.entries for line in entries[number].lines]
        logged = [(number, line.source, line.faces) for number, line in lines if line.kind in ("roll", "choice")]
        filed = [(each["entry"], each["source"], each["values"] if each["source"] else []) for each in run.answers]
        assert logged == filed, run.title
        assert not any(entries[number].content["changes"] for number in run.entries[:-1]), "A run applies at its end."


def _action_of(tap, seat, runs, entries):
    """Check that the tap's answers are on file as they were sent, and return the operation that logged them."""
    run = runs[str(resolve(tap.path).kwargs["id"]), int(tap["position"])]
    filed = {answer["key"]: answer for answer in run.answers}
    entry = entries[filed[tap["question"]]["entry"]]
    for key, (source, values) in _meaning(tap).items():
        if key not in filed or filed[key]["entry"] != entry.number:
            # Only because an earlier roll on the page raised a question, or ended the run.
            assert [each["key"] for each in run.answers if each["entry"] > entry.number][:1] != [key], tap
            break
        assert filed[key]["source"] == source, tap
        assert values is None or sorted(filed[key]["values"]) == sorted(values), tap
    assert entry.actor == seat.member.uuid
    return entry.action


def _meaning(tap):
    """The source and values of each answer in a tap, by question. The app's dice could be any."""
    if tap["dice"] == "table":
        faces = [[int(value) for name, value in tap.fields if name.startswith(f"face-{n}-")] for n in range(99)]
        return {key: ("table", faces[place]) for place, key in enumerate(tap.all("roll"))}
    if tap.all("roll"):
        return dict.fromkeys(tap.all("roll"), ("app", None))
    shares = [name[6:] for name, points in tap.fields if name.startswith("share-") for _ in range(int(points))]
    return {tap["question"]: (None, tap.all("pick") + tap.all("tick") + shares)}
