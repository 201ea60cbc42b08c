"""The sponsor's extra training, for the team in last place."""

from dataclasses import dataclass

from campaign.engine.errors import Refused
from campaign.leagues.acting import Operation
from campaign.leagues.models import Campaign, Entrant, Side
from campaign.leagues.season.history import Season
from exploration.expeditions.rules.gear import why_away
from exploration.models import Sequence
from exploration.sequences import running
from exploration.sequences.playing import NO_BATTLE, task
from rosters.models import Warband
from rosters.store import find_warband, load_sheet


@dataclass(frozen=True)
class Training:
    team: Entrant
    round: int


def training_due(campaign: Campaign) -> Training | None:
    """For this round once every team has played since the last training; failing that, for the round before."""
    if campaign.closed:
        return None
    own = Sequence.objects.filter(campaign=campaign)
    taken = own.filter(battle__has_key="training").order_by("pk").values_list("battle", "pk")
    last = {known["training"]: pk for known, pk in taken}
    aftermaths = own.filter(kind=Sequence.Kind.POST_BATTLE, side__battle__round__gte=campaign.round - 1)
    begun = {side: (pk, finished) for side, pk, finished in aftermaths.values_list("side", "pk", "finished")}
    if not begun:
        return None
    sides = Side.objects.filter(campaign=campaign, entrant__status=Entrant.Status.ACTIVE)
    recent = list(sides.filter(battle__round__gte=campaign.round - 1).select_related("battle", "entrant"))

    def played_in(round: int) -> set[Entrant]:
        """Nobody, while an aftermath of those expeditions is still to be finished."""
        since = [s for s in recent if s.battle.round == round and begun.get(s.pk, (0,))[0] > last.get(round, 0)]
        battles = {side.battle_id for side in since}
        settled = all(begun.get(side.pk, (0, None))[1] for side in recent if side.battle_id in battles)
        return {side.entrant for side in since if side.entrant} if settled else set()

    round, teams = campaign.round, played_in(campaign.round)
    if not (teams and teams.issuperset(Season(campaign).field)):
        round -= 1
        teams = set() if last.keys() & {round, campaign.round} else played_in(round)
    if len({team.rating for team in teams}) < 2:
        return None
    return Training(min(teams, key=lambda team: (team.rating, -team.pk)), round)


def take_training(operation: Operation, team: Warband) -> Sequence:
    operation.require_control(team.entrant)
    due = training_due(operation.campaign)
    if not due or due.team.pk != team.entrant_id:
        raise Refused(f"No extra training is due to {team}.")
    sheet = load_sheet(operation.campaign, find_warband(operation.campaign, team.uuid))
    if away := why_away(sheet):
        raise Refused(away)
    known = NO_BATTLE | {"training": due.round}
    return running.start(operation, team, Sequence.Kind.DEALING, [task("", "extra-training")], battle=known)
