"""Mordheim and its like: warbands that fight battles, and go through sequences before and after them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import cast

from django.http import HttpResponse

import exploration.verbs.exploring
import exploration.verbs.late_dice
import exploration.verbs.scenario_rewards
import exploration.verbs.taking_the_field  # noqa: F401  (a verb is known once its class is defined)
from campaign.devtools.seasons import Trial
from campaign.editor.trying.subjects import Candidate
from campaign.engine.packs.schema import Pack
from campaign.leagues.access import CampaignRequest
from campaign.leagues.acting import Operation
from campaign.leagues.happenings import Downing
from campaign.leagues.models import Battle, Campaign, Entrant, Side
from campaign.leagues.operations.undo import Rewinder
from campaign.leagues.reminders import Reminder
from campaign.leagues.season.leaders import Leaderboard
from campaign.offline.keeping import KeptPage
from campaign.packs.checking import Check
from exploration import models, pack_checks, trials
from exploration.battles import downings, engagements, fighting, keeping, leaders
from exploration.city import operations as city
from exploration.sequences import corrections as by_hand
from exploration.sequences import reminders
from exploration.sequences.progress import Home
from exploration.sequences.rewinding import SequenceRewinder
from exploration.simulation import bench, busy, city_demo, crowded, demo, season
from exploration.views.battle import battle_page
from rosters.forms.corrections import GiveItem
from rosters.game import RosterGame
from rosters.models import Warband
from rosters.rules.holds import Engagement
from rosters.schema import dead_ends
from rosters.schema.sections import WarbandRules
from rosters.store import warband_rules


class SequenceGame(RosterGame):
    """What Mordheim shares with the games that have a table of their own."""

    checks: Sequence[Check] = (
        *RosterGame.checks,
        pack_checks.started_by_pages,
        pack_checks.told_apart_in_the_log,
        dead_ends.endless_effects,
        dead_ends.unknown_names,
    )
    rewinders: Sequence[type[Rewinder]] = (*RosterGame.rewinders, SequenceRewinder)
    corrections = (
        *(by_hand.GiveAndPlay if form is GiveItem else form for form in RosterGame.corrections),
        by_hand.RunTable,
    )
    briefing_route, deal_route, new_battle_route, side_route = "briefing", "deal", "new-battle", "side"

    def unknown_in(self, pack: Pack, section: str, id: str) -> Collection[str]:
        return dead_ends.scopes_of(cast(WarbandRules, pack)).unknown_in(section, id)

    def home_of(self, sequence: models.Sequence) -> Home | None:
        """Where a sequence leads back to, if not to the roster."""
        return None

    def reminders(self, campaign: Campaign, entrants: Mapping[int, Entrant]) -> Iterable[Reminder]:
        return reminders.unfinished_business(campaign, entrants)

    def leaderboards(self, campaign: Campaign) -> Iterable[Leaderboard]:
        return [*super().leaderboards(campaign), leaders.deadliest_heroes(campaign)]

    def engagement(self, warband: Warband) -> Engagement:
        return engagements.engagement_of(warband)


class WarbandGame(SequenceGame):
    checks_of_edits: Sequence[Check] = (dead_ends.unplayable_fighters,)
    demos = {setting: partial(demo.make_demo, setting) for setting in demo.CASTS} | {"mordheim": city_demo.make_demo}
    fells_leaders = True
    rewinders: Sequence[type[Rewinder]] = (*SequenceGame.rewinders, city.FootholdRewinder)
    benchmarks = {
        "pages": bench.bench_pages,
        "large": bench.bench_large,
        "busy": busy.bench_busy,
        "house-rules": crowded.bench_house_rules,
    }

    def battle_page(self, request: CampaignRequest, battle: Battle) -> HttpResponse:
        return battle_page(request, battle)

    def result_changed(self, operation: Operation, battle: Battle) -> None:
        fighting.follow_result(operation, battle)

    def called_off(self, operation: Operation) -> None:
        city.keep_in_step(operation)

    def rules_changed(self, operation: Operation) -> None:
        city.keep_in_step(operation)
        super().rules_changed(operation)

    def place_name(self, campaign: Campaign, battle: Battle) -> str:
        district = battle.place and warband_rules(campaign.packs[battle.setting]).districts.get(battle.place)
        return district.name if district else ""

    def downings(self, campaign: Campaign, battles: Sequence[Battle]) -> Iterable[Downing]:
        return downings.downings_in(battles)

    def offline_pages(self, entrant: Entrant) -> Sequence[KeptPage]:
        return [*super().offline_pages(entrant), *keeping.kept_pages(entrant)]

    def leaders_felled(self, campaign: Campaign, sides: Sequence[Side]) -> Mapping[int, int]:
        return leaders.leaders_felled(campaign, sides)

    def scenarios(self, rules: Pack) -> Sequence[str]:
        return [each.name for each in rules.battle_scenarios.values()] if isinstance(rules, WarbandRules) else []

    def trial_subjects(self, rules: Pack, campaigns: Sequence[Campaign]) -> Sequence[Candidate]:
        return trials.candidates(rules, campaigns)

    def simulate(self, trial: Trial) -> Iterator[str]:
        return season.simulate(trial)
