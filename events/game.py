"""The map campaign: realms that give secret orders to armies on a hex map."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.http import HttpResponse
from django.shortcuts import redirect

import events.rules.verbs  # noqa: F401  (a verb is known once its class is defined)
from campaign.devtools.seasons import Trial
from campaign.editor.publishing.moving import Touch
from campaign.editor.trying.subjects import Candidate
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.schema import Pack
from campaign.games import Game, SelfRun
from campaign.leagues.access import CampaignRequest
from campaign.leagues.models import Battle, Campaign, Entrant, Member
from campaign.leagues.reminders import Reminder
from events import league
from events.editor import rule_changes, trials
from events.operations import oversight
from events.operations.rewinding import MapRewinder
from events.presenters import rulebook
from events.rules import checks, labels
from events.rules.schema import MapRules
from events.simulation import bench, demo, season


class MapGame(Game):
    """It needs no `rules_changed`: holdings are counted again, with an award to explain it, at every step."""

    schema = MapRules
    checks = (checks.steps_fit_the_game, checks.map_is_playable)
    rulebook = rulebook.SECTIONS
    new_entrant_route = "new-realm"
    self_run = SelfRun(tab="Map", home="map", desk="turn-desk", report="turn-report", rated_for=league.HOLDINGS)
    rewinders = (MapRewinder,)
    demos = {demo.SETTING: demo.make_demo}
    benchmarks = {"map": bench.bench, "turns": bench.bench_turns}

    def battle_page(self, request: CampaignRequest, battle: Battle) -> HttpResponse:
        return redirect("map-battle", request.campaign.slug, battle.uuid)

    def reminders(self, campaign: Campaign, entrants: Mapping[int, Entrant]) -> Iterable[Reminder]:
        return league.map_reminders(campaign)

    def sees_secrets(self, member: Member) -> bool:
        return oversight.sees_all(member)

    def conditions(self, rules: Layer) -> Mapping[str, Mapping[str, str]]:
        return labels.conditions(rules)

    def trial_subjects(self, rules: Pack, campaigns: Sequence[Campaign]) -> Sequence[Candidate]:
        return trials.candidates(rules, campaigns)

    def touched_by_move(self, campaign: Campaign, old: Pack, new: Pack) -> Sequence[Touch]:
        return rule_changes.touched(campaign, old, new)

    def simulate(self, trial: Trial) -> Iterator[str]:
        return season.simulate(trial)
