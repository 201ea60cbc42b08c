"""What every game that is played with rosters has. The class to register is the one that adds battles to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

import rosters.verbs  # noqa: F401  (a verb is known once its class is defined)
from campaign.editor.publishing.moving import Touch
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.schema import Pack
from campaign.games import Game
from campaign.leagues.acting import Operation
from campaign.leagues.happenings import Happening, Sitter
from campaign.leagues.models import Campaign, Entrant
from campaign.leagues.operations.undo import Rewinder
from campaign.leagues.season.leaders import Leaderboard
from campaign.leagues.season.operations.awards import Resource
from campaign.ledger.models import Entry
from campaign.offline.keeping import KeptPage, own_page
from campaign.packs.checking import Check
from campaign.rulebook.articles import Section
from rosters import league
from rosters.editor import columns, conditions, price_sheet, prices, rule_changes
from rosters.forms import corrections
from rosters.models import Warband
from rosters.presenters import happenings, rulebook
from rosters.presenters.undo_facts import RosterOutlook
from rosters.printing.printout import Printout
from rosters.rules import bearers
from rosters.rules.holds import Engagement
from rosters.rules.sheet import Sheet
from rosters.schema import checks as pack_checks
from rosters.schema import descriptions
from rosters.schema.sections import WarbandRules


class RosterGame(Game):
    schema: type[WarbandRules] = WarbandRules
    checks: Sequence[Check] = (pack_checks.essentials, pack_checks.circular_figures, pack_checks.foreign_steps)
    advice: Sequence[Check] = (bearers.without_a_bearer,)
    advice_for_files: Sequence[Check] = (descriptions.undescribed,)
    rulebook: Sequence[Section] = rulebook.SECTIONS
    new_entrant_route = "new-warband"
    rewinders: Sequence[type[Rewinder]] = (RosterOutlook,)
    editor_tools = {"prices": prices.TOOL}
    table_columns = columns.COLUMNS
    sheet_forms = {"items": price_sheet.PriceSheet}

    # Where a roster's pages lead for what needs dice or a battle. Each takes the campaign's slug and an id.
    briefing_route: str
    deal_route: str
    new_battle_route: str
    side_route: str

    printout: type[Printout] = Printout
    corrections: Sequence[type[corrections.Correction]] = (
        corrections.WarbandEdit,
        corrections.GiveItem,
        corrections.TakeItem,
        corrections.LayEffect,
        corrections.LayOwnEffect,
        corrections.LiftEffect,
    )

    def engagement(self, warband: Warband) -> Engagement:
        return Engagement()

    def breaches(self, sheet: Sheet) -> Iterable[str]:
        """The game's own rules that a roster breaks, beyond the limits that its pack states."""
        return ()

    def leaderboards(self, campaign: Campaign) -> Iterable[Leaderboard]:
        return [league.leading_heroes(campaign)]

    def grantable(self, campaign: Campaign, entrant: Entrant) -> Sequence[Resource]:
        return league.grantable(campaign, entrant)

    def grant(self, operation: Operation, entrant: Entrant, amounts: Mapping[str, int]) -> None:
        league.grant(operation, entrant, amounts)

    def happenings(self, campaign: Campaign, entries: Sequence[Entry]) -> Iterable[Happening]:
        return happenings.happenings(campaign, entries)

    def sitter(self, campaign: Campaign, id: UUID) -> Sitter | None:
        return happenings.sitter(campaign, id)

    def offline_pages(self, entrant: Entrant) -> Sequence[KeptPage]:
        return [own_page("Roster", entrant)]

    def conditions(self, rules: Layer) -> Mapping[str, Mapping[str, str]]:
        return conditions.conditions(rules)

    def touched_by_move(self, campaign: Campaign, old: Pack, new: Pack) -> Sequence[Touch]:
        return rule_changes.touched(campaign, old, new)

    def rules_changed(self, operation: Operation) -> None:
        rule_changes.rate_afresh(operation)
