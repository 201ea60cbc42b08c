"""The operations that take a warband into a battle and out of it."""

from collections import Counter
from collections.abc import Collection

from django.db.models import QuerySet

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.battles import Guest, open_battle, report_result, sides_of
from campaign.leagues.models import Battle, Campaign, Entrant, Round, Side
from campaign.leagues.season.results import confirm
from exploration import sequences
from exploration.briefing import rolls_due
from exploration.models import Sequence, Tally
from exploration.playing import agenda_of, dues_agenda
from exploration.tallies import Field
from rosters.models import Warband
from rosters.store import find_warband, load_sheet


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
    if earlier := sequences.under_way(warband):
        return earlier
    sheet = load_sheet(operation.campaign, warband)
    if not rolls_due(sheet):
        return None
    usual = agenda_of(sheet.rules, Sequence.Kind.PRE_BATTLE)
    agenda = dues_agenda(sheet, usual[0]["stage"] if usual else "") + (
        [] if sheet.roster.marks.get("briefed") else usual
    )
    sequence = sequences.start(operation, warband, Sequence.Kind.PRE_BATTLE, agenda, side=side)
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
    if not battle.reported:
        report_result(operation, battle, field.results(), field.tally.marks.get("scenario", ""), field.alliances())
    if first := make_ready(operation, side):
        return first
    field = Field(operation.campaign, battle)
    own = next(each for each in field.sides if each == side)
    if not own.dispute:
        confirm(operation, own)
    awards = Round.objects.get(campaign=operation.campaign, number=battle.round).awards
    known = field.as_known_to_rules(own) | {"awards": awards}
    field.freeze(own)
    kind = Sequence.Kind.POST_BATTLE
    return sequences.start(
        operation, warband, kind, agenda_of(field.rules, kind), side=own, battle=known, packs=field.packs
    )
