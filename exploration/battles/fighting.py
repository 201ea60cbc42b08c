"""The operations that take a warband into a battle and out of it."""

from collections import Counter
from collections.abc import Collection

from django.db.models import QuerySet

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Campaign, Entrant, Member, Round, Side
from campaign.leagues.operations.battles import Guest, open_battle, outcome, report_result, sides_of
from campaign.leagues.operations.guards import require_open
from campaign.leagues.operations.undo import plan_undo, take_back
from campaign.leagues.season.operations.results import confirm
from campaign.ledger.undoing import standing
from exploration.battles.briefing import rolls_due
from exploration.battles.catching_up import follow_record
from exploration.battles.recording import RECORD
from exploration.battles.tallies import Field
from exploration.city import operations as city
from exploration.models import Sequence, Tally
from exploration.sequences import running
from exploration.sequences.playing import agenda_of, dues_agenda
from rosters.models import Warband
from rosters.store import find_warband, load_sheet

REPORTING = ("result", "confirm", "dispute", RECORD, city.PLACED, city.FOOTHOLDS, city.CROSSING)


def awaiting_post_battle(campaign: Campaign) -> QuerySet[Side]:
    """The sides of active warbands that have not begun their post-battle, oldest first."""
    sides = Side.objects.filter(campaign=campaign, entrant__kind="warband", entrant__status=Entrant.Status.ACTIVE)
    return sides.exclude(sequences__kind=Sequence.Kind.POST_BATTLE).order_by("pk")


def meet(
    operation: Operation,
    warband: Warband,
    opponents: Collection[Entrant],
    guest: Guest | None = None,
    guest_type: str = "",
) -> Side:
    """Open a battle and return this warband's side. If an opponent has opened this very game, join that."""
    operation.require_control(warband.entrant)
    wanted = Counter([warband.entrant.pk, *(entrant.pk for entrant in opponents), *([None] if guest else [])])
    for side in awaiting_post_battle(operation.campaign).filter(entrant=warband.entrant):
        if Counter(other.entrant_id for other in sides_of(side.battle)) == wanted and not (guest and not opponents):
            return side
    battle = open_battle(operation, [warband.entrant, *opponents], [guest] if guest else [])
    sides = sides_of(battle)
    marks = {"scenario": battle.scenario, f"type:{sides[-1].uuid}": guest_type if guest else ""}
    Tally.objects.create(battle=battle, marks={name: value for name, value in marks.items() if value})
    return sides[0]


def follow_result(operation: Operation, battle: Battle) -> None:
    if battle.sides.filter(entrant__kind="warband").exists():
        Field(operation.campaign, battle).fix_line_ups()
        city.follow_result(operation, battle)
        follow_record(operation.campaign, battle)


def _warband_of(operation: Operation, side: Side) -> Warband:
    if side.entrant is None:
        raise Refused("A guest has no roster here.")
    warband = find_warband(operation.campaign, side.entrant.uuid)
    operation.require_control(warband.entrant)
    if warband.entrant.status != Entrant.Status.ACTIVE:
        raise Refused(f"{warband} have retired.")
    return warband


def make_ready(operation: Operation, side: Side) -> Sequence | None:
    """The sequence that this side must play before the battle, begun if need be. None if nothing is to be asked."""
    warband = _warband_of(operation, side)
    if earlier := running.under_way(warband):
        return earlier
    sheet = load_sheet(operation.campaign, warband)
    if not rolls_due(sheet):
        return None
    usual = agenda_of(sheet.rules, Sequence.Kind.PRE_BATTLE)
    agenda = dues_agenda(sheet, usual[0]["stage"] if usual else "") + (
        [] if sheet.roster.marks.get("briefed") else usual
    )
    field = Field(operation.campaign, Battle.objects.get(pk=side.battle_id))
    known = field.as_known_beforehand(next(each for each in field.sides if each == side))
    sequence = running.start(operation, warband, Sequence.Kind.PRE_BATTLE, agenda, side=side, battle=known)
    return None if sequence.finished else sequence


def finish_battle(operation: Operation, side: Side) -> Sequence:
    """Report the tally's result if nobody has, and begin this side's post-battle from the tally.

    Returns the sequence to play now, which is another one if something must come first.
    """
    warband = _warband_of(operation, side)
    if begun := Sequence.objects.filter(side=side, kind=Sequence.Kind.POST_BATTLE).first():
        return begun
    battle = Battle.objects.get(pk=side.battle_id)
    field = Field(operation.campaign, battle)
    if field.rules.on_the_map and not (battle.place or field.played_on):
        raise Refused("Say where you fought first, at the top of this page. Your taps are kept.")
    if not battle.reported:
        report_result(operation, battle, field.results(), field.scenario_name, field.alliances())
    if first := make_ready(operation, side):
        return first
    field = Field(operation.campaign, battle)
    own = next(each for each in field.sides if each == side)
    if not own.dispute:
        confirm(operation, own)
    awards = Round.objects.get(campaign=operation.campaign, number=battle.round).awards
    awards = (field.scenario.awards if field.scenario else {}) | awards
    field.allow_for_late_rolls(own)
    known = field.as_known_to_rules(own) | {"awards": awards}
    kind = Sequence.Kind.POST_BATTLE
    return running.start(
        operation, warband, kind, agenda_of(field.rules, kind), side=own, battle=known, packs=field.packs
    )


def may_take_back_result(member: Member, sides: Collection[Side]) -> bool:
    """Whether to offer it: every side that has spoken on the result is the member's own."""
    spoken = [side for side in sides if side.confirmed or side.dispute]
    return bool(spoken) and all(side.entrant and side.entrant.player_id == member.pk for side in spoken)


def take_back_result(operation: Operation, side: Side) -> None:
    """Put the battle back on the table, for whoever reported it, while nothing rests on the result."""
    _warband_of(operation, side)
    require_open(operation.campaign)
    about = standing(operation.campaign.pk).filter(mentions__subject=side.battle.uuid)
    if not (report := about.filter(kind="result").order_by("number").last()):
        raise Refused("This battle has no result to take back.")
    if report.actor != operation.member.uuid:
        raise Refused("Someone else reported this result. If it is wrong, dispute it.")
    plan = plan_undo(operation.campaign, [report.number])
    for entry in plan.entries:
        if entry.actor != operation.member.uuid or entry.kind not in REPORTING:
            raise Refused(
                f"It is too late to take the result back: “{entry.sentence}” rests on it. Dispute it instead."
            )
    take_back(operation, plan, f"Taken back: {outcome(sides_of(side.battle))}")
