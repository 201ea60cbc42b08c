"""Sponsored expeditions: teams that share one table of markers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.http import HttpResponse

import exploration.expeditions.rules.verbs  # noqa: F401  (a verb is known once its class is defined)
from campaign.devtools.seasons import Trial
from campaign.editor.trying.subjects import Candidate
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.schema import Pack
from campaign.leagues.access import CampaignRequest
from campaign.leagues.models import Battle, Campaign, Entrant
from campaign.leagues.reminders import Reminder
from campaign.leagues.season.leaders import Leaderboard
from exploration import models
from exploration.expeditions import editor, league
from exploration.expeditions.operations.rewinding import MarkerRewinder
from exploration.expeditions.presenters import rulebook
from exploration.expeditions.presenters.printing import TeamPrintout
from exploration.expeditions.rules import troops
from exploration.expeditions.rules.schema import ExpeditionRules, asked_for_by_pages
from exploration.expeditions.simulation import season
from exploration.game import SequenceGame
from exploration.sequences.progress import Home
from exploration.views.battle import battle_page
from rosters.rules.sheet import Sheet


class ExpeditionGame(SequenceGame):
    schema = ExpeditionRules
    checks = (*SequenceGame.checks, asked_for_by_pages)
    advice = ()
    rulebook = (*SequenceGame.rulebook, *rulebook.SECTIONS)
    new_entrant_route = "new-team"
    rewinders = (*SequenceGame.rewinders, MarkerRewinder)
    editor_tools = {**SequenceGame.editor_tools, "team-rating": editor.TEAM_RATING}
    printout = TeamPrintout
    demos = {"expedition": season.make_demo}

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
        return editor.conditions(rules)

    def trial_subjects(self, rules: Pack, campaigns: Sequence[Campaign]) -> Sequence[Candidate]:
        return editor.candidates(rules, campaigns)

    def simulate(self, trial: Trial) -> Iterator[str]:
        return season.simulate(trial)
