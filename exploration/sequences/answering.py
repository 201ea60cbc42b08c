"""A player's reply to the question on the page."""

from dataclasses import dataclass, field
from typing import Any, Literal

from django.core.exceptions import PermissionDenied

from campaign.engine.errors import Refused
from campaign.engine.expressions.values import UNSTORABLE
from campaign.engine.questions import Answer, Choice, Question
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Member, Side
from exploration.models import Sequence
from exploration.sequences.playing import current_run
from exploration.sequences.running import proceed


class Stale(Refused):
    """The page that the reply came from shows a question that is no longer being asked."""

    def __init__(self) -> None:
        super().__init__("That page was out of date, so nothing was changed. This is where things stand now.")


@dataclass
class Reply:
    """`position` and `question` say what was on the page. `values` holds option keys or table dice, by question.

    With `roll_on` the app makes every roll up to the next decision; `roll_only` names single rolls for it.
    """

    position: int
    question: str
    values: dict[str, list[Any]] = field(default_factory=dict)
    roll_on: bool = False
    roll_only: set[str] = field(default_factory=set)


class _Replying:
    """An oracle that gives a reply's answers, each once, and only in the run that they were meant for."""

    def __init__(self, reply: Reply, sequence: Sequence, dice: str) -> None:
        self.reply, self.sequence, self.dice = reply, sequence, dice
        self.begun = not reply.question
        self.from_opponent = sequence.waiting_on != sequence.warband.entrant

    def __call__(self, question: Question) -> Answer | None:
        reply, same_run = self.reply, self.sequence.position == self.reply.position
        if not self.begun and not (same_run and question.key == reply.question):
            raise Stale
        self.begun = True
        if same_run and question.key in reply.values:
            return self._given(question, reply.values.pop(question.key))
        if isinstance(question, Choice):
            return None
        # An opponent rolls what their page showed, but does not roll on into the warband's own dice.
        shown = same_run and question.key == reply.question
        theirs = shown or not self.from_opponent or question.audience == "opponent"
        wanted = reply.roll_on or (same_run and question.key in reply.roll_only)
        if self.dice == Campaign.Dice.APP or (theirs and wanted):
            return Answer(question.key, question.prompt, question.throw(), "app")
        return None

    def _given(self, question: Question, values: list[Any]) -> Answer:
        if fault := question.fault(values):
            raise Refused(fault)
        source: Literal["table"] | None = None if isinstance(question, Choice) else "table"
        if source and self.dice == Campaign.Dice.APP:
            raise Refused("In this campaign the app makes every roll.")
        return Answer(question.key, question.prompt, values, source)


def for_the_other_side(member: Member, sequence: Sequence) -> bool:
    """Whether the question is someone else's. An organiser who fought in the battle is a party like any other."""
    if not member.controls(sequence.waiting_on):
        return True
    own_question = sequence.kind != Sequence.Kind.ERRAND and sequence.waiting_on == sequence.warband.entrant
    if sequence.waiting_on.player_id == member.pk or own_question or not sequence.side:
        return False
    return Side.objects.filter(battle_id=sequence.side.battle_id, entrant__player=member).exists()


def _is_answered(sequence: Sequence, question: str) -> bool:
    return any(each["key"] == question for each in current_run(sequence).answers)


def answer(operation: Operation, sequence: Sequence, reply: Reply) -> None:
    """`sequence` must have been read inside the operation.

    The warband's player may also answer for an opponent who is slow to, and the log flags it.
    """
    on_behalf = for_the_other_side(operation.member, sequence)
    if on_behalf and not operation.member.controls(sequence.warband.entrant):
        # The question may have been theirs, and have passed on since their page was made.
        if sequence.finished or sequence.position != reply.position or _is_answered(sequence, reply.question):
            raise Stale
        raise PermissionDenied("That question is for another player.")
    if sequence.finished or sequence.position != reply.position:
        raise Stale
    if operation.campaign.dice == Campaign.Dice.TABLE and (reply.roll_on or reply.roll_only):
        raise Refused("In this campaign every roll is made with table dice.")
    sequence.app_rolls = reply.roll_on
    # An early roll on the page may raise a question of its own. The dice for the later ones then wait their turn.
    later = [key for key in reply.values if key != reply.question and not UNSTORABLE.search(key)]
    sequence.pencilled |= {key: reply.values[key] for key in later}
    replying = _Replying(reply, sequence, operation.campaign.dice)
    proceed(operation, sequence, replying, on_behalf)
    if not replying.begun:
        raise Stale
