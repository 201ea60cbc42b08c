"""An expedition as it stands: its teams, and its markers. Nothing here writes."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from campaign.leagues.models import Battle, Campaign, Side
from campaign.leagues.operations.battles import sides_of
from campaign.packs.store import rules_for
from exploration.battles.briefing import rating_gap
from exploration.expeditions.models import Expedition
from exploration.expeditions.rules.gear import valuables
from exploration.expeditions.rules.schema import Action, ExpeditionRules, Scenario
from exploration.models import Run, Sequence
from exploration.sequences.trading import as_opponent
from rosters import models
from rosters.models import Warband
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.store import load_roster

State = Literal["hidden", "open", "resolved", "guarded", "spent"]


@dataclass(frozen=True)
class Marker:
    """`sequence` is the last attempt on it, unless a guest's. One that is `guarded` has `foes` left of `foe`."""

    number: int
    state: State = "hidden"
    what: str = ""
    side: Side | None = None
    sequence: Sequence | None = None
    foe: str = ""
    foes: int = 0

    @property
    def by_guest(self) -> bool:
        return bool(self.side and not self.sequence)

    @property
    def kind(self) -> str:
        return self.what.partition(":")[0]


@dataclass(frozen=True)
class Party:
    """A team at this table, with its sequences here."""

    side: Side
    team: Warband
    rules: ExpeditionRules
    sequences: list[Sequence]

    @cached_property
    def sheet(self) -> Sheet:
        """Most taps concern one team, so the others' rosters are not read."""
        return Sheet(self.rules, load_roster(self.team))

    def _of_kind(self, kind: str) -> Sequence | None:
        return next((each for each in self.sequences if each.kind == kind), None)

    @property
    def setting_out(self) -> Sequence | None:
        return self._of_kind(Sequence.Kind.PRE_BATTLE)

    @property
    def aftermath(self) -> Sequence | None:
        return self._of_kind(Sequence.Kind.POST_BATTLE)

    @property
    def afield(self) -> bool:
        """Until it sets out, and after its aftermath begins, the marks on its roster are of other expeditions."""
        return bool(self.setting_out and self.setting_out.finished and not self.aftermath)

    @property
    def unfinished(self) -> list[Sequence]:
        return [each for each in self.sequences if not each.finished]

    @property
    def members(self) -> list[Warrior]:
        return [member for member in self.sheet.roster.living if member.marks.get("fought")] if self.afield else []

    @property
    def standing(self) -> list[Warrior]:
        return [member for member in self.members if member.marks.get("able")]

    @property
    def kills(self) -> int:
        known = self.aftermath.battle if self.aftermath else self.sheet.roster.marks if self.afield else {}
        return int(known.get("kills", 0))


class Table:
    def __init__(self, campaign: Campaign, battle: Battle) -> None:
        self.campaign, self.battle, self.sides = campaign, battle, sides_of(battle)
        self.packs: list[str] = campaign.packs[battle.setting]
        rules = rules_for(tuple(self.packs))
        if not isinstance(rules, ExpeditionRules):
            raise Refused(f"{rules.name} is not played with obstacle markers.")
        self.rules = rules
        self.expedition = Expedition.objects.filter(battle=battle).first()
        self.sequences = list(Sequence.objects.filter(side__in=self.sides).order_by("pk"))
        for sequence in self.sequences:
            sequence.campaign = campaign

    @cached_property
    def parties(self) -> list[Party]:
        sides = {side.entrant_id: side for side in self.sides if side.entrant_id}
        teams = {team.entrant_id: team for team in Warband.objects.filter(entrant__in=sides).select_related("entrant")}
        for team in teams.values():
            team.campaign = self.campaign
        return [
            Party(side, teams[id], self.rules, [each for each in self.sequences if each.side_id == side.pk])
            for id, side in sides.items()
        ]

    def party(self, team_id: object) -> Party:
        if found := next((party for party in self.parties if str(party.team.uuid) == str(team_id)), None):
            return found
        raise Refused("That team is not on this expedition.")

    def member(self, id: object) -> tuple[Party, Warrior]:
        on_file = models.Warrior.objects.filter(warband__in=[party.team for party in self.parties])
        team = {str(uuid): team for uuid, team in on_file.values_list("uuid", "warband")}.get(str(id))
        for party in self.parties:
            for member in party.members if party.team.pk == team else ():
                if member.id == str(id):
                    return party, member
        raise Refused("That member is not on this expedition. A team sets out first, and is done at its aftermath.")

    @property
    def scenario(self) -> Scenario:
        """The first, if the one chosen has since left the rules."""
        chosen = self.expedition and self.rules.scenarios.get(self.expedition.scenario)
        return chosen or next(iter(self.rules.scenarios.values()))

    @property
    def ended(self) -> bool:
        return bool(self.expedition and self.expedition.ended)

    @cached_property
    def markers(self) -> list[Marker]:
        runs = defaultdict(list)
        done = Run.objects.filter(sequence__in=self.sequences, sequence__kind=Sequence.Kind.ERRAND, done=True)
        for run in done.only("sequence", "story", "changes").order_by("position"):
            runs[run.sequence_id].append(run)
        count = self.expedition.markers if self.expedition else 0
        return [self._as_last_left(number, runs) for number in range(1, count + 1)]

    def attempts_on(self, number: int) -> list[Sequence]:
        return [sequence for sequence in self.sequences if sequence.battle.get("marker") == number]

    def _as_last_left(self, number: int, runs: dict[int, list[Run]]) -> Marker:
        """A guest's visit names the attempts that it came `after`, so any other is later."""
        tried, visit = self.attempts_on(number), self.expedition and self.expedition.by_guests.get(str(number))
        if visit and all(str(sequence.uuid) in visit["after"] for sequence in tried):
            guest = next(side for side in self.sides if str(side.uuid) == visit["side"])
            return Marker(number, visit["state"], "Guest", guest, None, visit["foe"], visit["foes"])
        if not tried:
            return Marker(number)
        side = next(side for side in self.sides if side.pk == tried[-1].side_id)
        marker = _marker(number, tried[-1], side, runs[tried[0].pk], runs[tried[-1].pk])
        return replace(marker, what="Encounter") if visit and not marker.what else marker

    @property
    def guests(self) -> list[Side]:
        return [side for side in self.sides if not side.entrant]

    def open_marker(self, number: int) -> Marker:
        """One that can be explored, or whose foes can be fought."""
        if self.ended:
            raise Refused("The expedition is over, so no more markers are explored.")
        if not 1 <= number <= len(self.markers):
            raise Refused(f"This table has no marker {number}.")
        marker = self.markers[number - 1]
        if marker.state not in ("hidden", "guarded"):
            raise Refused(f"{marker.side} got to marker {number} first.")
        return marker

    def resolved_by(self, side: Side) -> int:
        return sum(marker.state == "resolved" and marker.side == side for marker in self.markers)

    @property
    def leaders(self) -> list[Side]:
        """Those who have resolved most, or nobody if all are level."""
        most = max(map(self.resolved_by, self.sides))
        ahead = [side for side in self.sides if self.resolved_by(side) == most]
        return ahead if len(ahead) < len(self.sides) else []

    @cached_property
    def dropped(self) -> int:
        return sum(len(valuables(party.sheet, None)) for party in self.parties if party.afield)

    def actions_for(self, party: Party, member: Warrior) -> dict[str, Action]:
        return {
            id: action
            for id, action in self.rules.actions.items()
            if not action.only_if or party.sheet.value(action.only_if, warrior=member, dropped=self.dropped)
        }

    def as_known_to_rules(self, own: Side) -> dict[str, Any]:
        """What a sequence of this side knows as `battle`."""
        others = [side for side in self.sides if side != own]
        # Joint winners did not beat each other, nor did two losers lose to each other.
        against = [side for side in others if (side.result == own.result) == (own.result == Side.Result.DREW)]
        teams = {party.side: party.team for party in self.parties if party.afield}
        return {
            "result": own.result,
            "won": own.result == Side.Result.WON,
            "against": listed(against or others),
            "rating_gap": rating_gap(own, self.sides),
            "treasure": 0,
            "warriors": {},
            "opponents": [as_opponent(side.uuid, side.name, teams.get(side)) for side in others],
            "encounters": self.scenario.encounters,
        }


def _marker(number: int, sequence: Sequence, side: Side, first_runs: list[Run], last_runs: list[Run]) -> Marker:
    """The first attempt says what it is. The last one's changes to the team's marks say how it went."""
    headings = [line["text"] for run in first_runs[:1] for line in run.story if line["kind"] == "heading"]
    what = ": ".join(headings[:2])
    if not sequence.finished:
        return Marker(number, "open", what, side, sequence)
    for change in (change for run in last_runs for change in run.changes if change["kind"] == "warband"):
        before, after = change["before"].get("marks", {}), change["after"].get("marks", {})
        if after.get("resolved", 0) > before.get("resolved", 0):
            return Marker(number, "resolved", what, side, sequence)
        if after.get("retreats", 0) > before.get("retreats", 0):
            return Marker(number, "guarded", what, side, sequence, after.get("foe", what), after.get("foes_left", 1))
    return Marker(number, "spent", what, side, sequence)
