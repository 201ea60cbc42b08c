"""An expedition as it stands: its teams, and its markers. Nothing here writes."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from campaign.engine.errors import Refused
from campaign.leagues.battles import listed, sides_of
from campaign.leagues.models import Battle, Campaign, Side
from campaign.packs.store import rules_for
from exploration.briefing import rating_gap
from exploration.expeditions.gear import valuables
from exploration.expeditions.models import Expedition
from exploration.expeditions.schema import Action, ExpeditionRules, Scenario
from exploration.expeditions.teams import as_opponent
from exploration.models import Run, Sequence
from rosters.models import Warband
from rosters.sheet import Sheet
from rosters.state import Warrior
from rosters.store import find_warband, load_roster

State = Literal["hidden", "open", "resolved", "guarded", "spent"]


@dataclass(frozen=True)
class Marker:
    """`sequence` is the last attempt on it. One that is `guarded` has `foes` left of the party `foe`."""

    number: int
    state: State = "hidden"
    what: str = ""
    side: Side | None = None
    sequence: Sequence | None = None
    foe: str = ""
    foes: int = 0

    @property
    def kind(self) -> str:
        return self.what.partition(":")[0]


@dataclass(frozen=True)
class Party:
    """A team at this table, with its sequences here."""

    side: Side
    team: Warband
    sheet: Sheet
    sequences: list[Sequence]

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
        return [member for member in self.sheet.roster.living if self.afield and member.marks.get("fought")]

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
        teams = {side: find_warband(self.campaign, side.entrant.uuid) for side in self.sides if side.entrant}
        return [
            Party(side, team, Sheet(self.rules, load_roster(team)), [s for s in self.sequences if s.side_id == side.pk])
            for side, team in teams.items()
        ]

    def party(self, team_id: object) -> Party:
        if found := next((party for party in self.parties if str(party.team.uuid) == str(team_id)), None):
            return found
        raise Refused("That team is not on this expedition.")

    def member(self, id: object) -> tuple[Party, Warrior]:
        for party in self.parties:
            for member in party.members:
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
        attempts, runs = defaultdict(list), defaultdict(list)
        for sequence in self.sequences:
            attempts[sequence.battle.get("marker")].append(sequence)
        done = Run.objects.filter(sequence__in=self.sequences, sequence__kind=Sequence.Kind.ERRAND, done=True)
        for run in done.only("sequence", "story", "changes").order_by("position"):
            runs[run.sequence_id].append(run)
        sides: dict[int | None, Side] = {side.pk: side for side in self.sides}
        return [
            _marker(number, tried[-1], sides[tried[-1].side_id], runs[tried[0].pk], runs[tried[-1].pk])
            if (tried := attempts[number])
            else Marker(number)
            for number in range(1, (self.expedition.markers if self.expedition else 0) + 1)
        ]

    def resolved_by(self, side: Side) -> int:
        return sum(marker.state == "resolved" and marker.side == side for marker in self.markers)

    @property
    def leaders(self) -> list[Side]:
        """Those who have resolved most, or nobody if all are level."""
        most = max(map(self.resolved_by, self.sides))
        ahead = [side for side in self.sides if self.resolved_by(side) == most]
        return ahead if len(ahead) < len(self.sides) else []

    @property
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
        sheets = {party.side: party.sheet for party in self.parties if party.afield}
        return {
            "result": own.result,
            "won": own.result == Side.Result.WON,
            "against": listed(others),
            "rating_gap": rating_gap(own, self.sides),
            "treasure": 0,
            "warriors": {},
            "opponents": [as_opponent(side.uuid, side.name, sheets.get(side)) for side in others],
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
