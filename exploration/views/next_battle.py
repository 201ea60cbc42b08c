"""The briefing as a page of its own, which is there before a battle is opened and can be kept on a phone."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.leagues.access import CampaignRequest, members_only
from campaign.leagues.models import Entrant, Round, Side
from campaign.leagues.season.history import Season
from exploration.battles.briefing import Briefing, briefing
from rosters.printing.printout import Printout
from rosters.rules.sheet import Sheet
from rosters.schema.battles import BattleScenario
from rosters.store import load_sheet
from rosters.views.finding import any_warband, page_context


@dataclass(frozen=True)
class Meeting:
    """`side` is the warband's own, once the battle is opened."""

    round: Round
    scenario: str
    enemies: list[Side]
    briefing: Briefing
    side: Side | None = None
    card: BattleScenario | None = None


def meetings(season: Season, entrant: Entrant, sheet: Sheet) -> list[Meeting]:
    """Battles on the table, then paired games, newest first. With neither, one against an unknown equal."""
    opened, paired, own = [], [], Side(rating=entrant.rating)
    for match in reversed(season.matches):
        round = season.rounds[match.round]
        if match.battle and not match.reported and (side := match.side_of(entrant)):
            enemies = side.enemies_among(match.sides)
            opened.append(Meeting(round, match.battle.scenario, enemies, briefing(sheet, side, match.sides), side))
        elif match.unplayed and match.playable:
            enemies = [Side(name=each.name, rating=each.rating) for each in match.entrants if each != entrant]
            paired.append(Meeting(round, round.scenario, enemies, briefing(sheet, own, [own, *enemies])))
    if opened or paired:
        return opened + paired
    return [Meeting(season.current, season.current.scenario, [], briefing(sheet, own, [own, Side(rating=own.rating)]))]


@members_only
@require_safe
def next_battle(request: CampaignRequest, id: UUID) -> HttpResponse:
    warband = any_warband(request, id)
    if warband.entrant.kind != "warband":
        raise Http404
    sheet = load_sheet(request.campaign, warband)
    coming = meetings(Season(request.campaign, only=warband.entrant), warband.entrant, sheet)
    coming = [replace(each, card=sheet.rules.scenario_named(each.scenario)) for each in coming]
    context = page_context(request, warband, sheet) | {"meetings": coming, "reference": Printout(sheet).reference}
    return render(request, "exploration/next_battle.html", context)
