"""Warbands to try the charts on, with scripted dice and choices."""

from collections import Counter
from functools import cache
from uuid import uuid4

from django.conf import settings

from campaign.engine.packs.loading import build_pack, parse_files, read_folder
from campaign.engine.questions import Answer, Choice
from campaign.engine.scene import Task
from rosters.rules import market, ranks
from rosters.rules.scene import RosterScene, Surroundings
from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster

CITY, EMPIRE, LUSTRIA = "mordheim", "empire-in-flames", "lustria"
HEROES = ("Leader", "Second", "Third", "Fourth", "Fifth", "Sixth")
# A warband of each kind that the charts tell apart, and the alignment that it picks if it is neutral.
KINDS = {
    "good": ("reikland", None),
    "evil": ("norse", "evil"),
    "chaotic": ("possessed", None),
    "undead": ("undead", None),
    "greenskin": ("orc-mob", None),
    "lizardmen": ("lizardmen", "good"),
}


@cache
def _layer(name):
    return parse_files(read_folder(settings.SHIPPED_PACKS / name))


@cache
def rules_of(setting):
    return build_pack([_layer(name) for name in dict.fromkeys([CITY, setting])])


def muster(sheet, alignment, heroes):
    """100 gold, 2 treasure, a leader, some Heroes who cast no spells, and a group of four. Nobody has any gear."""
    roster, fighters = sheet.roster, sheet.type.fighters
    roster.status, roster.purse = "active", {"gold": 100, "treasure": 2}
    roster.tags = [*sheet.type.tags, *([alignment] if alignment else sheet.type.alignments[:1])]
    leader = min(fighters, key=lambda id: not fighters[id].leader)
    hero = next(id for id, kind in fighters.items() if kind.role == "hero" and not (kind.leader or kind.lore))
    henchman = next(id for id, kind in fighters.items() if kind.role == "henchman")
    for name in HEROES[:heroes]:
        id = leader if name == "Leader" else hero
        ranks.enlist(sheet, id, fighters[id], name).leader = name == "Leader"
    ranks.enlist(sheet, henchman, fighters[henchman], "Group", 4)


def battle(roster, down=(), won=False, enemy_tags=()):
    """`down` names each model that went out of action."""
    counts = Counter(down)
    opponent = {"id": "enemy", "warband": None, "name": "Enemy", "leader": "Their leader", "kin": "Their kind"}
    return {
        "result": "won" if won else "drew",
        "won": won,
        "against": "Enemy",
        "rating_gap": 0,
        "treasure": 0,
        "warriors": {each.id: {"down": counts[each.name]} for each in roster.living if counts[each.name]},
        "opponents": [opponent | {"tags": list(enemy_tags)}],
    }


def key_of(question, label):
    """The open option with this label, or failing that the first whose label begins so."""
    found = sorted((each for each in question.open if each.label.startswith(label)), key=lambda o: o.label != label)
    assert found, f"“{question.prompt}” offers {[each.label for each in question.open]}, not “{label}”"
    return found[0].key


class Script:
    """Die faces and option labels, in the order in which they must be asked for. Past its end, the run waits."""

    def __init__(self, steps):
        self.left = list(steps)

    def __call__(self, question):
        if not self.left:
            return None
        count = question.picks if isinstance(question, Choice) else len(question.sides)
        taken, self.left = self.left[:count], self.left[count:]
        if isinstance(question, Choice):
            assert all(isinstance(each, str) for each in taken), f"“{question.prompt}” is a choice, not {taken}"
            taken = [key_of(question, label) for label in taken]
        assert not question.fault(taken), f"{question.fault(taken)} Given: {taken}"
        return Answer(question.key, question.prompt, taken, None if isinstance(question, Choice) else "table")


class Standing:
    """What a test can read off a warband's `sheet`."""

    def __getitem__(self, name):
        return next(each for each in self.sheet.roster.warriors if each.name == name)

    def stat(self, name, characteristic):
        return self.sheet.characteristic(self[name], characteristic)

    def gear(self, name=None):
        return [item.type for item in self.sheet.roster.gear(self[name] if name else None)]

    @property
    def gold(self):
        return self.sheet.roster.purse["gold"]

    @property
    def effects(self):
        return [effect.name for effect in self.sheet.roster.effects_in_force]

    @property
    def curses(self):
        return [effect.name for effect in self.sheet.roster.effects_in_force if effect.kind == "curse"]

    def holdings(self):
        """Everything countable. `sale` is what one treasure fetches, and a warrior's name is his experience."""
        roster = self.sheet.roster
        held = Counter(item.type for holder in (None, *roster.living) for item in roster.gear(holder))
        held.update(roster.purse | {each.name: each.experience for each in roster.warriors})
        held.update(effects=len(self.effects), sale=market.treasure_price(self.sheet, 1))
        held.update(models=sum(each.count for each in roster.living))
        return held


def change(before, after):
    return {key: after[key] - before[key] for key in {*before, *after} if after[key] != before[key]}


class Band(Standing):
    """Seven models in memory, fresh from a battle. One treasure fetches them 35 gold, then 40 and 45 a band lower."""

    scene_class = RosterScene

    def __init__(self, setting, kind="good", down=(), heroes=3):
        type_id, alignment = KINDS.get(kind, (kind, None))
        self.sheet = Sheet(rules_of(setting), Roster(str(uuid4()), "The Band", type_id))
        self.found_elsewhere = set()
        muster(self.sheet, alignment, heroes)
        self.fight(down)

    def fight(self, down=(), **more):
        self.battle = battle(self.sheet.roster, down, **more)
        self.play("take-the-field")

    def give(self, item, name=None):
        return ranks.add_item(self.sheet, item, self[name] if name else None)

    def enlist(self, type_id, name, count=1):
        warrior = ranks.enlist(self.sheet, type_id, self.sheet.fighter_type(type_id), name, count)
        warrior.marks = {"fought": 1, "able": count}
        return warrior

    def follow(self, procedure, values, oracle):
        """Play a procedure and all that it queues. Returns the question at which it stopped, if any."""
        rules, agenda, self.story = self.sheet.rules, [Task(procedure, values)], []
        around = Surroundings(self.battle, found_in_campaign=lambda: self.found_elsewhere)
        while agenda:
            due = agenda.pop(0)
            scene = self.scene_class(rules, self.sheet.roster, uuid4(), oracle=oracle, surroundings=around)
            scene.play(rules.procedures[due.run], due.values)
            self.story += [line.text for line in scene.story]
            assert not scene.fault, scene.fault
            if scene.question:
                return scene.question
            agenda[:0] = scene.next
        return None

    def play(self, procedure, *steps, **values):
        """Returns what changed. The script must be exactly what the rules ask for."""
        script, before = Script(steps), self.holdings()
        question = self.follow(procedure, values, script)
        assert question is None, f"unanswered: {question.prompt}"
        assert not script.left, f"never asked for: {script.left}"
        return change(before, self.holdings())

    def meet(self, multiple, *steps):
        return self.play("encounter", *steps, multiple=multiple)

    def asked(self, multiple, *steps):
        """The question that follows these steps, or None. The roster is left half changed."""
        return self.follow("encounter", {"multiple": multiple}, Script(steps))

    def offered(self, multiple, *steps):
        question = self.asked(multiple, *steps)
        return [option.label for option in question.open] if isinstance(question, Choice) else []

    def use(self, item, *steps):
        return self.play(self.sheet.rule_of(item).use, *steps, item={"kind": "item", "id": item.id})
