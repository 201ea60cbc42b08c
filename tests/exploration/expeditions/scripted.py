"""A team in memory, played with a script: numbers are die faces, and text picks an option by its label."""

from functools import cache
from uuid import uuid4

from django.conf import settings

from campaign.engine.packs.loading import build_pack, parse_files, read_folder
from exploration.expeditions.rules import troops
from exploration.expeditions.rules.schema import Troop
from exploration.expeditions.rules.troops import Recruit
from rosters.rules.scene import RosterScene, Surroundings
from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster
from tests.support.scripted_warbands import Band, battle

FOLDER = settings.ASSETS / "fixtures" / "expedition"
HUMAN = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}


@cache
def rules():
    return build_pack([parse_files(read_folder(FOLDER))])


def recruit(tier="core", cost=5, allied=False, profile=(), name="Soldier", **more):
    return Recruit("", Troop(name=name, tier=tier, cost=cost, profile=HUMAN | dict(profile), **more), allied)


class Team(Band):
    """Each name is a plain human Core model of 5 Rep."""

    def __init__(self, *names, sponsor="empire", rep=50, gold=0, xp=0):
        self.roster = Roster(str(uuid4()), "Team", sponsor, "active", [], {"rep": rep, "gold": gold, "xp": xp})
        self.sheet = Sheet(rules(), self.roster)
        self.battle, self.rivals, self.errands, self.asked = battle(), {}, [], []
        for name in names:
            self.add(name)

    def add(self, called="", **more):
        return troops.enlist(self.sheet, recruit(**more), called)

    def set_out(self, scenario="basic", *answers):
        self.battle = self.battle | {"encounters": rules().scenarios[scenario].encounters}
        return self.play("set-out", *answers)

    def explore(self, *answers, by="Hans"):
        return self.play("marker", *answers, marker=1, warrior=self[by])

    def come_home(self, *answers):
        stages = rules().sequences["post-battle"].values()
        return self.play(" ".join(run for stage in stages for run in stage.run), *answers)

    def _follow(self, agenda, oracle, stop_at=""):
        """Keeps the `titles` of the runs, and all that they `told`."""
        self.titles, self.told = [], []
        while agenda:
            task, *agenda = agenda
            scene = RosterScene(
                self.sheet.rules, self.roster, uuid4(), (), oracle, Surroundings(self.battle, self.rivals.get)
            )
            scene.play(rules().procedures[task.run], task.values)
            assert scene.ended, scene.fault
            self.titles.append(scene.title)
            self.told += [line.text for line in scene.story]
            agenda = scene.next + agenda

    def mark(self, name, who=None):
        return (self[who] if who else self.roster).marks.get(name, 0)

    @property
    def xp(self):
        return self.roster.purse["xp"]


def afield(scenario="basic", **hans):
    team = Team(rep=500)
    team.add("Hans", **hans)
    return team.set_out(scenario)
