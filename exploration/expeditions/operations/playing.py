"""The operations of an expedition, from laying out the table to each team's aftermath."""

from collections import Counter
from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from campaign.engine.errors import Refused
from campaign.engine.questions import Answer, Question, Roll
from campaign.engine.story import note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Campaign, Entrant, Side
from campaign.leagues.operations import battles
from campaign.leagues.operations.battles import Guest, about, sides_of
from campaign.leagues.season.operations.results import confirm
from exploration.expeditions.models import Expedition
from exploration.expeditions.operations.training import take_training, training_due
from exploration.expeditions.presenters.table import Party, Table
from exploration.expeditions.rules.gear import why_away
from exploration.expeditions.rules.schema import MOST_MARKERS
from exploration.models import Sequence
from exploration.sequences import running
from exploration.sequences.playing import agenda_of, task
from rosters.models import Warband

Kind = Sequence.Kind


def awaiting_aftermath(campaign: Campaign) -> QuerySet[Side]:
    sides = Side.objects.filter(campaign=campaign, entrant__status=Entrant.Status.ACTIVE)
    return sides.exclude(sequences__kind=Kind.POST_BATTLE).select_related("entrant", "battle").order_by("pk")


def at_table(operation: Operation, battle: Battle) -> Table:
    """The table as it is under the lock, for one of its players or an organiser."""
    current = Battle.objects.filter(pk=battle.pk, campaign=operation.campaign).first()
    if current is None:
        raise Refused("That expedition has been called off.")
    table = Table(operation.campaign, current)
    if not any(side.entrant and operation.member.controls(side.entrant) for side in table.sides):
        raise PermissionDenied("Only its players or an organiser can do that to an expedition.")
    return table


def meet(
    operation: Operation, team: Warband, rivals: Collection[Entrant], guest: str, scenario: str, markers: int
) -> Battle:
    """Open an expedition and lay it out. If a rival has opened this very one, join that."""
    operation.require_control(team.entrant)
    wanted = Counter([team.entrant.pk, *(rival.pk for rival in rivals), *([None] if guest else [])])
    for side in awaiting_aftermath(operation.campaign).filter(entrant=team.entrant, battle__reported=None):
        if Counter(other.entrant_id for other in sides_of(side.battle)) == wanted:
            if not Expedition.objects.filter(battle=side.battle).exists():
                lay_out(operation, side.battle, scenario, markers * wanted.total())
            return side.battle
    battle = battles.open_battle(operation, [team.entrant, *rivals], [Guest(guest, 0)] if guest else [])
    lay_out(operation, battle, scenario, markers * wanted.total())
    return battle


def lay_out(operation: Operation, battle: Battle, scenario: str, markers: int) -> None:
    """Set the scenario, and how many markers there are in all. Either can change until the expedition ends."""
    table = at_table(operation, battle)
    fewest = max([1, *(marker.number for marker in table.markers if marker.state != "hidden")])
    most = MOST_MARKERS * len(table.sides)
    if table.ended:
        raise Refused("The expedition is over.")
    if scenario not in table.rules.scenarios:
        raise Refused("These rules have no such scenario.")
    if not fewest <= markers <= most:
        explored = f" Marker {fewest} has been explored." * (fewest > max(1, markers))
        raise Refused(f"This table has from {fewest} to {most} markers.{explored}")
    expedition = table.expedition or Expedition(campaign=operation.campaign, battle=table.battle)
    if (expedition.scenario, expedition.markers) != (scenario, markers):
        expedition.scenario, expedition.markers = scenario, markers
        operation.ledger.save(expedition)
        lines = [note(f"Scenario: {table.rules.scenarios[scenario].name}. Markers: {markers}.")]
        operation.ledger.log("lay-out", "The table is laid out", about=about(battle, table.sides), lines=lines)


def call_off(operation: Operation, battle: Battle) -> None:
    table = at_table(operation, battle)
    if table.sequences:
        raise Refused("A team has set out, so it cannot be called off. End it, or ask an organiser to undo it.")
    if table.expedition:
        operation.ledger.delete(table.expedition)
    battles.call_off(operation, table.battle)


def _own_party(operation: Operation, table: Table, team: Warband) -> Party:
    party = table.party(team.uuid)
    operation.require_control(party.team.entrant)
    return party


def set_out(operation: Operation, battle: Battle, team: Warband) -> Sequence:
    """Put the team on the table. Returns what to play now, which is its extra training if that is still due."""
    table = at_table(operation, battle)
    party = _own_party(operation, table, team)
    if begun := party.setting_out or running.under_way(party.team):
        return begun
    if why_away(party.sheet):
        retired = party.sheet.roster.status == Entrant.Status.RETIRED
        raise Refused(
            f"{team} have retired." if retired else f"{team} must first come home from their last expedition."
        )
    if (due := training_due(operation.campaign)) and due.team.pk == team.entrant_id:
        training = take_training(operation, party.team)
        if not training.finished:
            return training
    agenda, known = agenda_of(table.rules, Kind.PRE_BATTLE), table.as_known_to_rules(party.side)
    return running.start(
        operation, party.team, Kind.PRE_BATTLE, agenda, side=party.side, battle=known, packs=table.packs
    )


def _app_rolls(question: Question) -> Answer | None:
    return Answer(question.key, question.prompt, question.throw(), "app") if isinstance(question, Roll) else None


def _errand(
    operation: Operation, table: Table, party: Party, run: str, values: dict[str, object], roll: bool, **known: object
) -> Sequence:
    """An errand holds nothing up, so one member can explore while another's fight goes on."""
    operation.require_control(party.team.entrant)
    dice = operation.campaign.dice
    roll = dice == Campaign.Dice.APP or (roll and dice == Campaign.Dice.EITHER)
    sequence = running.start(
        operation,
        party.team,
        Kind.ERRAND,
        [task("", run, values)],
        side=party.side,
        battle=table.as_known_to_rules(party.side) | known,
        packs=table.packs,
        oracle=_app_rolls if roll else None,
    )
    sequence.app_rolls = roll
    sequence.save(update_fields=["app_rolls"])
    return sequence


def explore(operation: Operation, battle: Battle, number: int, member_id: str, roll: bool = False) -> Sequence:
    """A member explores a hidden marker, or takes on the foes left by a guarded one. With `roll` the app rolls."""
    table = at_table(operation, battle)
    party, member = table.member(member_id)
    operation.require_control(party.team.entrant)
    marker = table.open_marker(number)
    if member not in party.standing:
        raise Refused(f"{member.name} is no longer on the table.")
    values: dict[str, object] = {"marker": number, "warrior": {"kind": "warrior", "id": member.id}}
    if marker.state == "hidden":
        return _errand(operation, table, party, "marker", values, roll, marker=number)
    values |= {"foe": marker.foe, "foes": marker.foes}
    return _errand(operation, table, party, "fight", values, roll, marker=number)


def record(operation: Operation, battle: Battle, member_id: str, action_id: str) -> Sequence:
    """One of the pack's actions. They stay open after the end, so that a team can put its record right."""
    table = at_table(operation, battle)
    party, member = table.member(member_id)
    operation.require_control(party.team.entrant)
    action = table.actions_for(party, member).get(action_id)
    if action is None:
        raise Refused(f"That no longer applies to {member.name}.")
    values = {"warrior": {"kind": "warrior", "id": member.id}, "dropped": table.dropped}
    return _errand(operation, table, party, action.run, values, False)


def end(operation: Operation, battle: Battle, winners: Collection[str]) -> None:
    """`winners` are the UUIDs of sides. With none of them, or all, it is a draw. Joint winners are allies."""
    table = at_table(operation, battle)
    if table.battle.reported:
        raise Refused(f"The expedition has been ended already: {battles.outcome(table.sides)}.")
    won = [side for side in table.sides if str(side.uuid) in winners]
    if len(won) < len(set(winners)):
        raise Refused("A winner is one of the teams on this expedition.")
    drawn = len(won) in (0, len(table.sides))
    results = {side.pk: "drew" if drawn else "won" if side in won else "lost" for side in table.sides}
    if table.expedition:
        table.expedition.ended = True
        operation.ledger.save(table.expedition)
    alliances = {side.pk: 1 for side in won if len(won) > 1 and not drawn}
    battles.report_result(operation, table.battle, results, table.battle.scenario or table.scenario.name, alliances)


def begin_aftermath(operation: Operation, battle: Battle, team: Warband) -> Sequence:
    """Returns the sequence to play now, which is another one if something must come first."""
    table = at_table(operation, battle)
    party = _own_party(operation, table, team)
    if first := party.aftermath or next(iter(party.unfinished), None):
        return first
    if not table.battle.reported:
        raise Refused("End the expedition first.")
    if not party.afield:
        raise Refused(f"{team} have not set out yet. Set out, and record how they fared.")
    if not party.side.dispute:
        confirm(operation, party.side)
    fared = {member.id: {"down": member.marks.get("down", 0)} for member in party.members}
    known = table.as_known_to_rules(party.side)
    known |= {"warriors": fared, "kills": party.kills, "resolved": table.resolved_by(party.side)}
    agenda = agenda_of(table.rules, Kind.POST_BATTLE)
    return running.start(
        operation, party.team, Kind.POST_BATTLE, agenda, side=party.side, battle=known, packs=table.packs
    )
