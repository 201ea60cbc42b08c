"""Sponsored expeditions: teams that share one table of markers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.http import HttpResponse

import exploration.expeditions.verbs  # noqa: F401  (a verb is known once its class is defined)
from campaign.bench.seasons import Trial
from campaign.editor.trying.subjects import Candidate
from campaign.engine.layers import Layer
from campaign.engine.schema import Pack
from campaign.leagues.access import CampaignRequest
from campaign.leagues.models import Battle, Campaign, Entrant
from campaign.leagues.reminders import Reminder
from campaign.leagues.season.leaders import Leaderboard
from exploration import models
from exploration.expeditions import editing, league, rulebook, simulation, troops
from exploration.expeditions.printing import TeamPrintout
from exploration.expeditions.rewinding import MarkerRewinder
from exploration.expeditions.schema import ExpeditionRules, asked_for_by_pages
from exploration.game import SequenceGame
from exploration.progress import Home
from exploration.views.battle import battle_page
from rosters.sheet import Sheet


class ExpeditionGame(SequenceGame):
    schema = ExpeditionRules
    checks = (*SequenceGame.checks, asked_for_by_pages)
    advice = ()
    rulebook = (*SequenceGame.rulebook, *rulebook.SECTIONS)
    new_entrant_route = "new-team"
    rewinders = (*SequenceGame.rewinders, MarkerRewinder)
    editor_tools = {**SequenceGame.editor_tools, "team-rating": editing.TEAM_RATING}
    printout = TeamPrintout
    demos = {"expedition": simulation.make_demo}

    def battle_page(self, request: CampaignRequest, battle: Battle) -> HttpResponse:
        return battle_page(request, battle, table_route="expedition")

    def home_of(self, sequence: models.Sequence) -> Home:
        return league.home_of(sequence)

    def reminders(self, campaign: Campaign, entrants: Mapping[int, Entrant]) -> Iterable[Reminder]:
        return [*super().reminders(campaign, entrants), *league.expeditions_and_training(campaign)]

    def leaderboards(self, campaign: Campaign) -> Iterable[Leaderboard]:
        return [*super().leaderboards(campaign), league.keenest_explorers(campaign)]

    def breaches(self, sheet: Sheet) -> Iterable[str]:
        return troops.breaches(sheet)

    def conditions(self, rules: Layer) -> Mapping[str, Mapping[str, str]]:
        return editing.conditions(rules)

    def trial_subjects(self, rules: Pack, campaigns: Sequence[Campaign]) -> Sequence[Candidate]:
        return editing.candidates(rules, campaigns)

    def simulate(self, trial: Trial) -> Iterator[str]:
        return simulation.simulate(trial)
