"""Two players enter one battle in a random order, from old pages, and change their minds. The record decides."""

import json
from collections import Counter
from random import Random

import pytest

from campaign.engine.at_random import answer_at_random
from campaign.engine.questions import Choice
from campaign.leagues.acting import acting
from campaign.leagues.reminders import reminders
from campaign.leagues.season.operations import results
from exploration.models import Tally
from exploration.sequences.answering import Reply, answer
from exploration.sequences.progress import progress_of
from tests.support.club_night import CULT, HALBERDS, Night

# Mordheim gives 1 for surviving, 1 to the winning leader, and 1 for each enemy that a Hero puts out of action.
STARTING = {"Kurt": 20, "Mara": 8, "Finn": 0, "Vex": 20, "Nail": 0}
LEADERS = {"Kurt", "Vex"}
# No multiple and no injury that gives experience, so that the battle is its only source.
HARMLESS, FATAL = [4, 2, 3, 1, 5, 6], [1, 2]


class Phone:
    def __init__(self, player, rival, chance):
        self.player, self.rival, self.chance = player, rival, chance
        self.heroes = [warrior for warrior in player.sheet.roster.living if warrior.role == "hero"]
        self.models = [f"{w.id}:{n + 1}" for w in player.sheet.roster.living for n in range(w.count)]

    def reload(self):
        self.shown = self.player.browser.get(self.player.url("tally", self.player.side.uuid)).json()["marks"]

    def tap(self):
        """Change one casualty on a page that may be old, and that the server may therefore refuse."""
        victims, attackers = self.chance.sample([self, self.rival], 2)
        model, marks = self.chance.choice(victims.models), dict(self.shown)
        if f"down:{model}" in marks and self.chance.random() < 0.4:
            del marks[f"down:{model}"]
        else:
            marks |= {f"down:{model}": "1", f"by:{model}": self.chance.choice(attackers.heroes).id}
        self.player.post(self.player.url("tally", self.player.side.uuid), marks, shown=json.dumps(self.shown))

    def play_a_step(self):
        """Returns whether there was one."""
        player = self.player
        if not player.side.sequences.exists():
            player.finish(None if player.side.result else self.chance.choice(["won", "lost", "drew"]))
            return True
        with acting(player.member) as operation:
            if sequence := player.warband.sequences.filter(finished=None).order_by("pk").first():
                question = progress_of(sequence).question if sequence.runs.exists() else None
                given = {question.key: self.answer_to(question)} if question else {}
                answer(operation, sequence, Reply(sequence.position, question.key if question else "", given))
        return bool(sequence)

    def answer_to(self, question):
        if isinstance(question, Choice):
            return answer_at_random(question, self.chance, "table").values
        if "serious injury" in question.prompt.lower() and self.chance.random() < 0.15:
            return FATAL
        return [min(face, sides) for face, sides in zip(HARMLESS, question.sides, strict=False)]


def overturn(night, chance):
    if (battle := night.ann.side.battle).reported:
        ours = chance.choice([each for each in ("won", "drew", "lost") if each != night.ann.side.result])
        theirs = {"won": "lost", "drew": "drew", "lost": "won"}[ours]
        with acting(night.organiser) as operation:
            results.correct(operation, battle, {night.ann.side.pk: ours, night.bob.side.pk: theirs}, "Misreported")


@pytest.mark.parametrize("seed", range(16))
def test_each_hero_ends_with_the_experience_that_the_record_earns_him(db, seed):
    chance = Random(seed)
    night = Night(ann=("reikland", [*HALBERDS, ("Finn", "youngblood", 1)]), bob=("possessed", CULT))
    night.ann.meet(night.bob)
    assert abs(night.ann.sheet.rating - night.bob.sheet.rating) <= 50  # no underdog
    ann = Phone(night.ann, None, chance)
    bob = ann.rival = Phone(night.bob, ann, chance)
    ann.reload()
    bob.reload()

    for _ in range(40):
        phone = chance.choice([ann, bob])
        acts = {phone.tap: 5, phone.reload: 3, phone.play_a_step: 7, lambda: overturn(night, chance): 1}
        chance.choices(list(acts), list(acts.values()))[0]()
    while ann.play_a_step() | bob.play_a_step():
        pass

    marks = Tally.objects.get().marks
    kills = Counter(marks.get(name.replace("down", "by", 1)) for name in marks if name.startswith("down:"))
    for player in (night.ann, night.bob):
        for hero in (each for each in player.sheet.roster.living if each.name in STARTING):
            victory = hero.name in LEADERS and player.side.result == "won"
            assert hero.experience == STARTING[hero.name] + 1 + victory + kills[hero.id], hero.name
            assert not player.sheet.advances_due(hero)
    assert not reminders(night.campaign, [night.ann.warband.entrant, night.bob.warband.entrant])
    assert night.verifies()
