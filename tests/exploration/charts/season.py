"""A stored warband that goes through the real sequences, battle after battle."""

from uuid import uuid4

from campaign.engine.questions import Answer, Choice
from campaign.leagues.acting import acting
from campaign.leagues.models import Round
from campaign.leagues.season.operations.rounds import plan_round
from exploration.models import Sequence
from exploration.sequences import running
from exploration.sequences.playing import agenda_of, current_run, play, task
from rosters.rules import ranks
from rosters.store import OpenRoster, find_warband, load_roster, load_sheet, new_warband
from tests.exploration.charts.bands import KINDS, Script, Standing, battle, change, muster
from tests.factories import OrganiserFactory, UserFactory


class Cues:
    """Scripts for the questions whose prompts hold a cue. Any other die shows 4, and any other choice is declined.

    The exploration dice show `multiple`, and nothing else that matches.
    """

    def __init__(self, cues, multiple=""):
        self.scripts = {cue: Script(steps if isinstance(steps, list) else [steps]) for cue, steps in cues.items()}
        self.faces = [int(face) for face in multiple.split()]
        self.asked = []

    def __call__(self, question):
        self.asked.append(question)
        for cue, script in self.scripts.items():
            if cue in question.prompt and script.left:
                return script(question)
        if isinstance(question, Choice):
            option = next((each for each in question.open if each.minor), question.open[0])
            return Answer(question.key, question.prompt, [option.key] * question.picks)
        faces = question.throw(lambda sides: min(4, sides))
        if question.prompt == "Exploration dice":
            faces = [*self.faces, *(face for face in range(1, 7) if face not in self.faces)][: len(faces)]
        return Answer(question.key, question.prompt, faces, "table")


class Season(Standing):
    """Six Heroes and a group of four. One treasure fetches them 30 gold, then 35 and 40 a band lower."""

    def __init__(self, setting, kind="good", rival_of=None):
        if rival_of:
            self.member = rival_of.member
        else:
            user = UserFactory(username=uuid4().hex)
            self.member = OrganiserFactory(user=user, name="Season", setting=setting)
        type_id, alignment = KINDS.get(kind, (kind, None))
        with acting(self.member) as operation:
            opened = new_warband(operation, operation.member, "Rivals" if rival_of else "The Band", type_id)
            muster(opened.sheet, alignment, 6)
            opened.save()
            operation.ledger.log("muster", "A warband musters")
            self.id, self.sheet = opened.warband.uuid, opened.sheet

    def _edit(self, edit):
        with acting(self.member) as operation:
            opened = OpenRoster(operation, self.id)
            edit(opened.sheet)
            opened.save()
            operation.ledger.log("correction", "The roster is corrected")
            self.sheet = opened.sheet

    def give(self, item, name):
        self._edit(lambda sheet: ranks.add_item(sheet, item, sheet.roster.warrior(self[name].id)))

    def enlist(self, type_id, name):
        self._edit(lambda sheet: ranks.enlist(sheet, type_id, sheet.fighter_type(type_id), name))

    def move_to(self, setting):
        with acting(self.member) as operation:
            round = Round.objects.get(campaign=operation.campaign, number=operation.campaign.round)
            plan_round(operation, round, setting)

    def _play(self, kind, agenda, cues, facts):
        before = self.holdings()
        with acting(self.member) as operation:
            warband = find_warband(operation.campaign, self.id)
            self.sequence = running.start(operation, warband, kind, agenda, battle=facts, oracle=cues)
            for waiting in list(warband.sequences.filter(finished=None, kind=Sequence.Kind.ERRAND)):
                running.proceed(operation, waiting, cues)
            warband = find_warband(operation.campaign, self.id)
            for stuck in warband.sequences.filter(finished=None):
                raise AssertionError(play(stuck, current_run(stuck), load_roster(warband)).fault)
            self.sheet = load_sheet(operation.campaign, warband)
        self.asked = cues.asked
        assert not (unused := {cue: each.left for cue, each in cues.scripts.items() if each.left}), unused
        return change(before, self.holdings())

    def before_battle(self, cues=None):
        return self._play(Sequence.Kind.PRE_BATTLE, agenda_of(self.sheet.rules, "pre-battle"), Cues(cues or {}), {})

    def after_battle(self, multiple="", cues=None, **more):
        agenda, facts = agenda_of(self.sheet.rules, "post-battle"), battle(self.sheet.roster, **more)
        return self._play(Sequence.Kind.POST_BATTLE, agenda, Cues(cues or {}, multiple), facts)

    def buy(self, item):
        """What it cost."""
        return -self._play(Sequence.Kind.DEALING, [task("", "buy", {"wanted": item})], Cues({}), {})["gold"]

    def questions(self, cue):
        """Those of the last sequence whose prompts hold this cue."""
        return [question for question in self.asked if cue in question.prompt]
