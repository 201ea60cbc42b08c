"""What the pages of teams and expeditions start with. In a campaign of another game they are not there."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle
from campaign.leagues.operations.back import offer_back
from campaign.web.forms import require_seen
from exploration.expeditions.presenters import cards, quotes
from exploration.expeditions.presenters.table import Table
from exploration.expeditions.rules import gear, troops
from exploration.expeditions.rules.schema import ExpeditionRules
from rosters.models import Warband
from rosters.operations.amending import Amendment
from rosters.rules.sheet import Sheet
from rosters.views.finding import any_warband, own_warband, page_context


def whole_number(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 5):
        raise Refused(f"{what} must be a whole number.")
    return int(text)


def expedition_rules(request: CampaignRequest) -> ExpeditionRules:
    rules = request.campaign.rules
    if not isinstance(rules, ExpeditionRules):
        raise Http404
    return rules


def any_team(request: CampaignRequest, id: UUID) -> Warband:
    expedition_rules(request)
    return any_warband(request, id)


def own_team(request: CampaignRequest, id: UUID) -> Warband:
    expedition_rules(request)
    return own_warband(request, id)


def team_context(request: CampaignRequest, team: Warband, sheet: Sheet) -> dict[str, Any]:
    context, away = page_context(request, team, sheet), gear.why_away(sheet)
    return context | {
        "locked": away,
        "may_change": context["controls"] and not away,
        "tallies": cards.tallies(sheet),
        "free_rep": troops.free_rep(sheet),
    }


def any_table(request: CampaignRequest, id: UUID) -> Table:
    expedition_rules(request)
    return Table(request.campaign, get_object_or_404(Battle, campaign=request.campaign, uuid=id))


def plays_at(request: CampaignRequest, table: Table) -> bool:
    return any(side.entrant and request.member.controls(side.entrant) for side in table.sides)


def own_table(request: CampaignRequest, id: UUID) -> Table:
    table = any_table(request, id)
    if not plays_at(request, table):
        raise PermissionDenied("Only its players or an organiser can do that to an expedition.")
    return table


def table_url(table: Table) -> str:
    return reverse("expedition", args=[table.campaign.slug, table.battle.uuid])


def table_context(request: CampaignRequest, table: Table) -> dict[str, Any]:
    own = any(side.entrant and side.entrant.player_id == request.member.pk for side in table.sides)
    return {
        "tab": "warband" if own else "league",
        "slug": request.campaign.slug,
        "table": table,
        "battle": table.battle,
        "table_url": table_url(table),
        "plays": plays_at(request, table),
    }


def say_what_was_logged(request: CampaignRequest, operation: Operation, to: str) -> None:
    """With a Back that leads `to` a page."""
    entry = operation.ledger.chain.entries.latest("number")
    offer_back(request, operation, " ".join([f"{entry.sentence}.", *(line.text for line in entry.lines)]), to)


def require_member_seen(request: CampaignRequest, operation: Operation, team: Warband, member_id: str) -> None:
    now = Amendment(operation, team)
    member = now.warrior(member_id)
    require_seen(request, quotes.member(now.sheet, member), member.name)
