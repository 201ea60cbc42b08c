"""Whole evenings in memory, with random answers. Warbands are given skills, gear and hirelings to try their rules."""

from uuid import uuid4

from campaign.engine.at_random import answer_at_random
from campaign.engine.scene import Task
from exploration.sequences.playing import agenda_of, dues_agenda
from rosters.rules import access, actions, legality, market, outfitting, perks, ranks, ready_made, recruiting
from rosters.rules.scene import RosterScene, Surroundings
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Roster
from tests.support.scripted_warbands import as_opponent, battle


def named(part):
    return {"kind": type(part).__name__.lower(), "id": part.id}


class Regular:
    scene_class = RosterScene

    def __init__(self, rules, type_id, chance):
        kind, self.rules, self.chance = rules.warbands[type_id], rules, chance
        tags = [*kind.tags, *chance.sample(kind.alignments, bool(kind.alignments))]
        self.roster = Roster(f"0000{uuid4()}", type_id, type_id, "draft", tags, dict(kind.purse))
        self.sheet, self.rival, self.battle = Sheet(rules, self.roster), None, battle()
        perks.take(self.sheet, chance.sample(list(perks.on_offer(self.sheet)), self.sheet.perks_due))
        ready_made.fill(self.sheet)
        self.roster.status = "active"

    def answer(self, question):
        return answer_at_random(question, self.chance, "table", way_out=0.15)

    def play(self, *tasks):
        agenda = [each if isinstance(each, Task) else Task(each["run"], each["values"]) for each in tasks]
        around = Surroundings(self.battle, lambda id: self.rival.roster)
        while agenda and self.roster.status == "active":
            task = agenda.pop(0)
            scene = self.scene_class(self.rules, self.roster, uuid4(), (), self.answer, around)
            scene.play(self.rules.procedures[task.run], task.values)
            assert scene.ended, f"{self.roster.type}, {task.run}: {scene.fault}"
            assert min(self.roster.purse.values()) >= 0, f"{self.roster.type}, {task.run}"
            agenda = [*scene.next, *agenda, *scene.errands]

    def face(self, rival):
        self.rival, gap = rival, self.chance.choice([0, 0, 120, 250])
        self.battle = battle(opponents=[as_opponent(rival.sheet)], result="", rating_gap=gap)
        self.play(*dues_agenda(self.sheet), *agenda_of(self.rules, "pre-battle"))

    def fight(self, won):
        chance, foes = self.chance, self.rival.roster.living
        marks = {
            each.id: {
                "down": sum(chance.random() < 0.25 for _ in range(each.count)),
                "kills": chance.choice([0, 0, 1, 2]),
                "led": int(each.leader),
                "foe": self.rival.roster.id,
            }
            for each in self.roster.living
            if not self.sheet.absences(each)
        }
        felled = chance.sample(foes, min(2, len(foes)))
        downed = [trait for each in felled for trait in (each.role, *self.rival.sheet.type_of(each).tags)]
        self.battle |= {"warriors": marks, "won": won, "result": "won" if won else "lost", "downed": downed}
        self.play(*agenda_of(self.rules, "post-battle"))

    def trade(self):
        sheet, chance = self.sheet, self.chance
        self.roster.purse["gold"] += 150
        self.roster.purse["treasure"] += 1
        self.battle = battle()
        for key in [opening.key for opening in actions.openings(sheet)]:
            opening = next((each for each in actions.openings(sheet) if each.key == key), None)
            if opening and not opening.closed and chance.random() < 0.7:
                self.play(Task(opening.action.run, {"warrior": named(opening.warrior)}))
        for roles in (["hero"], ["henchman"], ["hired"], ["hero", "henchman", "hired"]):
            self.recruit(roles)
        if self.roster.living:
            self.equip()
            self.teach()
        if offers := [each.type for each in market.offers(sheet) if each.rarity and sheet.searchers]:
            self.play(Task("buy", {"wanted": chance.choice(offers)}))

    def recruit(self, roles):
        sheet = self.sheet
        if not (willing := [each for each in recruiting.recruits(sheet) if each.counts and each.kind.role in roles]):
            return
        one = self.chance.choice(willing)
        if recruiting.needs_procedure(sheet, one.kind):
            self.play(Task(one.kind.engaged_by, {"candidate": {"kind": "candidate", "id": one.type}}))
        else:
            recruiting.hire(sheet, one.type, one.kind, one.counts[0])

    def equip(self):
        """With things that have rules between battles."""
        sheet, chance = self.sheet, self.chance
        busy = [(id, rule) for id, rule in self.rules.items.items() if rule.when or rule.use or rule.actions]
        suited = [(id, rule) for id, rule in busy if access.suits(sheet, rule)]
        special = [each for each in suited if each[1].only_for]
        for id, rule in [chance.choice(suited), *chance.sample(special, bool(special))]:
            takers = [w for w in self.roster.living if not legality.why_not_carry(sheet, w, Item("", id, rule.name))]
            item = ranks.add_item(sheet, id, chance.choice(takers or [None]))
            if not legality.why_not_use(sheet, item):
                self.play(Task(rule.use, {"item": named(item)}))
        if self.roster.living:
            assert all(ware.price >= 0 for ware in outfitting.wares(sheet, chance.choice(self.roster.living)))

    def teach(self):
        sheet = self.sheet
        for warrior in self.roster.living:
            warrior.experience += self.chance.choice([0, 3]) * bool(sheet.thresholds(warrior))
            lists = sheet.skill_lists(warrior) if warrior.role != "henchman" else []
            busy = [
                id for id, skill in self.rules.skills.items() if skill.list_ in lists and (skill.when or skill.actions)
            ]
            open_ = [id for id in busy if id not in warrior.skills and not legality.why_not_learn(sheet, warrior, id)]
            warrior.skills += self.chance.sample(open_, bool(open_) and self.chance.random() < 0.3)


def evening(one, other):
    one.face(other)
    other.face(one)
    won = one.chance.random() < 0.5
    one.fight(won)
    other.fight(not won)
    for each in (one, other):
        if each.roster.status == "active":
            each.trade()
            legality.breaches(each.sheet)
