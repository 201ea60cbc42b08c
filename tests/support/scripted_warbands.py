"""A warband in memory, played with a script: numbers are die faces, and text picks an option by its label.

A list of labels ticks several.
"""

from functools import cache
from uuid import uuid4

from django.conf import settings

from campaign.engine.packs.loading import build_pack, parse_files, read_folder
from campaign.engine.questions import Answer, Roll
from campaign.engine.scene import Task
from exploration.sequences.playing import dues_agenda
from rosters.rules import ranks
from rosters.rules.scene import RosterScene, Surroundings
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Roster, Warrior

GUEST = {"id": "guest", "warband": None, "name": "The Guests", "leader": "Gus", "kin": "all guests", "tags": []}


@cache
def shipped(id):
    return build_pack([parse_files(read_folder(settings.ASSETS / "fixtures" / id))])


def mordheim():
    return shipped("mordheim")


def battle(warriors=(), **known):
    drawn = {"result": "drew", "won": False, "against": "The Guests", "rating_gap": 0, "treasure": 0}
    drawn |= {"scenario": "", "downed": []}
    return drawn | {"warriors": dict(warriors), "opponents": [GUEST]} | known


def as_opponent(sheet):
    roster = sheet.roster
    known = {"id": roster.id, "warband": roster.id, "name": roster.name, "tags": roster.tags}
    known |= {"type_tags": sheet.type.tags, "fighters": [each.type for each in roster.living]}
    known |= {"gear": [each.type for each in roster.items], "spells": [id for w in roster.living for id in w.spells]}
    return GUEST | known


class Script:
    """Fails on a question that it has no answer for, so a test also shows that nothing else is asked."""

    def __init__(self, *answers):
        self.left, self.asked = list(answers), []

    def __call__(self, question):
        self.asked.append(question)
        assert self.left, f"also asked: {question.prompt}"
        if isinstance(question, Roll):
            faces = [self.left.pop(0) for _ in question.sides]
            assert not question.fault(faces), question.fault(faces)
            return Answer(question.key, question.prompt, faces, "table")
        label, keys = self.left.pop(0), {option.label: option.key for option in question.open}
        if isinstance(label, list):
            ticked = [keys[each] for each in label]
            assert not question.fault(ticked), question.fault(ticked)
            return Answer(question.key, question.prompt, ticked)
        assert label in keys, f"{question.prompt}: {label} is not among {list(keys)}"
        return Answer(question.key, question.prompt, [keys[label]])


class Band:
    """Each fighter is a type, or a type and a count. He is named after his type, and numbered if it repeats."""

    def __init__(self, type_id, *fighters, gold=100, treasure=0, pack="mordheim"):
        rules = shipped(pack) if isinstance(pack, str) else pack
        purse = {"gold": gold, "treasure": treasure}
        self.roster = Roster(str(uuid4()), type_id, type_id, "active", list(rules.warbands[type_id].tags), purse)
        self.sheet = Sheet(rules, self.roster)
        self.battle, self.rivals, self.errands, self.asked = battle(), {}, [], []
        self.found = set()
        for fighter in fighters:
            self.hire(*((fighter,) if isinstance(fighter, str) else fighter))

    def hire(self, type_id, count=1):
        like = sum(warrior.type == type_id for warrior in self.roster.warriors)
        name = f"{type_id} {like + 1}" if like else type_id
        warrior = ranks.enlist(self.sheet, type_id, self.sheet.fighter_type(type_id), name, count)
        ranks.issue_kit(self.sheet, warrior)
        return warrior

    def __getitem__(self, name):
        return next(warrior for warrior in self.roster.warriors if warrior.name == name)

    @property
    def gold(self):
        return self.roster.purse["gold"]

    @property
    def treasure(self):
        return self.roster.purse["treasure"]

    def give(self, name, *types, paid=0):
        return [ranks.add_item(self.sheet, id, self[name] if name else None, paid) for id in types][-1]

    def gear(self, name=None):
        return [item.type for item in self.roster.gear(self[name] if name else None)]

    def effects(self, name=None):
        return [effect.name for effect in self.roster.effects_on(self[name] if name else None)]

    def profile(self, name):
        return {id: self.sheet.characteristic(self[name], id) for id in self[name].profile}

    def absent(self, name):
        return bool(self.sheet.absences(self[name]))

    def offered(self, place=-1):
        return [option.label for option in self.asked[place].open]

    def against(self, rival):
        """This warband's entry in `opponents` for a real rival."""
        self.rivals[rival.roster.id] = rival.roster
        return as_opponent(rival.sheet)

    def fight(self, *answers, down=(), marks=(), **known):
        """Open a post-battle. `down` names a warrior once for each model that went out of action."""
        warriors = {self[name].id: dict(each) for name, each in dict(marks).items()}
        for name in down:
            warriors.setdefault(self[name].id, {})["down"] = list(down).count(name)
        self.battle = battle(warriors, **known)
        return self.play("take-stock", *answers)

    def play(self, procedures, *answers, stop_at="", **values):
        """Play procedures, named with spaces between, and the runs that they queue."""
        frozen = {
            name: {"kind": type(value).__name__.lower(), "id": value.id} if isinstance(value, Warrior | Item) else value
            for name, value in values.items()
        }
        return self._play([Task(id, frozen) for id in procedures.split()], answers, stop_at)

    def settle_dues(self, *answers):
        return self._play([Task(due["run"], due["values"]) for due in dues_agenda(self.sheet)], answers)

    def run_errand(self, *answers):
        return self._play([self.errands.pop(0)], answers)

    def play_with(self, oracle, procedures):
        self._follow([Task(id) for id in procedures], oracle)

    def _play(self, agenda, answers, stop_at=""):
        script = Script(*answers)
        self._follow(agenda, script, stop_at)
        assert not script.left, f"never asked for {script.left}"
        self.asked = script.asked
        return self

    def _follow(self, agenda, oracle, stop_at=""):
        rules = self.sheet.rules
        while agenda and agenda[0].run != stop_at:
            task, *agenda = agenda
            scene = RosterScene(
                rules,
                self.roster,
                uuid4(),
                (),
                oracle,
                Surroundings(self.battle, self.rivals.get, found_in_campaign=lambda: self.found),
            )
            scene.play(rules.procedures[task.run], task.values)
            assert scene.ended, scene.fault
            agenda = scene.next + agenda
            self.errands += scene.errands


def mercenaries(*more, **purse):
    return Band("reikland", "mercenary-captain", "champion", *more, **purse)
