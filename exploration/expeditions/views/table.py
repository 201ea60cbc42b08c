"""The screen that the teams share at the table."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.engine.errors import Refused
from campaign.leagues import polling
from campaign.leagues.access import FORM_METHODS, CampaignRequest, attempt, members_only, perform
from campaign.leagues.acting import Operation
from campaign.leagues.log import LogEntry, log_entries, readable_by
from campaign.leagues.models import Side
from campaign.leagues.operations.back import offer_back
from campaign.leagues.operations.battles import outcome
from campaign.ledger.hashing import digest
from campaign.web.forms import require_seen
from exploration.expeditions.operations import guests, impulses, playing
from exploration.expeditions.presenters import quotes
from exploration.expeditions.presenters.cards import MemberCard, member_cards
from exploration.expeditions.presenters.table import Party, Table
from exploration.expeditions.rules.gear import valuables
from exploration.expeditions.views.finding import any_table, own_table, own_team, table_context, table_url, whole_number
from exploration.models import Sequence
from exploration.sequences.trading import told

LATEST, COLOURS = 6, 4


def _colour(table: Table, side: Side | None) -> int:
    """The same on every phone."""
    return table.sides.index(side) % COLOURS if side else 0


def _party(request: CampaignRequest, table: Table, party: Party) -> dict[str, Any]:
    sheet = party.sheet
    return {
        "party": party,
        "side": party.side,
        "colour": _colour(table, party.side),
        "resolved": table.resolved_by(party.side),
        "controls": request.member.controls(party.team.entrant) and sheet.roster.status == "active",
        "own": party.team.entrant.player_id == request.member.pk,
        "members": [(card, len(valuables(sheet, card.warrior))) for card in member_cards(sheet, party.members)],
    }


def _latest(request: CampaignRequest, id: UUID) -> list[LogEntry]:
    """Rolls to act have their own page. A fight logs each answer, and one with nothing to show is told once."""
    entries = readable_by(request.member).filter(mentions__subject=id).exclude(kind=impulses.ROLL).order_by("-number")
    news: list[LogEntry] = []
    for entry in log_entries(request.campaign, entries, 4 * LATEST):
        if entry.highlights or all(entry.sentence != later.sentence for later in news):
            news.append(entry)
    return news[:LATEST]


@members_only
@require_safe
def expedition(request: CampaignRequest, id: UUID) -> HttpResponse:
    head, table = request.campaign.chain.head, any_table(request, id)
    # A marker that has just been tapped has a sequence, but no entry yet.
    mark = digest(" ".join([head, *(str(sequence.uuid) for sequence in table.sequences)]))[:16]
    if unchanged := polling.nothing_new(request, mark):
        return unchanged
    parties = sorted((_party(request, table, party) for party in table.parties), key=lambda each: not each["own"])
    context = table_context(request, table) | {
        "mark": mark,
        "outcome": outcome(table.sides),
        "parties": parties,
        "mine": next((each for each in parties if each["own"] and each["controls"]), None),
        "markers": [(marker, _colour(table, marker.side)) for marker in table.markers],
        "guests": [(side, _colour(table, side), table.resolved_by(side)) for side in table.guests],
        "hidden": sum(marker.state == "hidden" for marker in table.markers),
        "pressing": [marker for marker in table.markers if marker.state in ("open", "guarded")],
        "entries": _latest(request, id),
    }
    if polling.is_poll(request):
        context["messages"] = ()  # they are left for a page that shows them
    return render(request, "exploration/expeditions/table.html", context)


def _onward(request: CampaignRequest, operation: Operation, table: Table, sequence: Sequence) -> str:
    """With nothing to ask, it is told on the table's page."""
    if not sequence.finished:
        return sequence.get_absolute_url()
    if said := told(sequence):
        offer_back(request, operation, " · ".join(said), table_url(table))
    return table_url(table)


@members_only
@require_POST
def set_out(request: CampaignRequest, id: UUID, team_id: UUID) -> HttpResponse:
    table, team = own_table(request, id), own_team(request, team_id)
    return attempt(
        request,
        lambda operation: _onward(request, operation, table, playing.set_out(operation, table.battle, team)),
        table_url(table),
    )


@members_only
@require_http_methods(FORM_METHODS)
def marker(request: CampaignRequest, id: UUID, number: int) -> HttpResponse:
    table = (own_table if request.method == "POST" else any_table)(request, id)

    def require_as_shown(operation: Operation) -> None:
        for now in playing.at_table(operation, table.battle).markers:
            if now.number == number:
                require_seen(request, quotes.marker(now), f"Marker {number}")

    def explore(operation: Operation) -> str:
        require_as_shown(operation)
        member, roll = request.POST.get("member", ""), "roll" in request.POST
        return f"{playing.explore(operation, table.battle, number, member, roll).get_absolute_url()}?from=0"

    def as_guest(operation: Operation) -> str:
        require_as_shown(operation)
        sent = request.POST
        if "put-back" in sent:
            guests.put_back(operation, table.battle, number)
        else:
            foes = whole_number(sent.get("foes") or "0", "The number of foes")
            guests.visit(
                operation, table.battle, number, sent["guest"], sent.get("outcome", ""), sent.get("foe", ""), foes
            )
        return table_url(table)

    if request.method == "POST":
        if request.POST.keys() & {"guest", "put-back"}:
            return attempt(request, as_guest, request.path)
        return attempt(request, explore, table_url(table))
    if not 1 <= number <= len(table.markers):
        raise Http404
    found = table.markers[number - 1]
    if found.sequence and found.state != "guarded":
        return redirect(found.sequence)
    parties = [party for party in table.parties if request.member.controls(party.team.entrant)]
    parties.sort(key=lambda party: party.team.entrant.player_id != request.member.pk)
    last = [each for party in parties[:1] for each in party.sequences if "marker" in each.battle][-1:]
    context = table_context(request, table) | {
        "marker": found,
        "shown": quotes.marker(found),
        "open": found.state in ("hidden", "guarded") and not table.ended,
        "parties": [(party, member_cards(party.sheet, party.standing)) for party in parties],
        "app_rolls": all(sequence.app_rolls for sequence in last),
    }
    return render(request, "exploration/expeditions/marker.html", context)


@members_only
@require_http_methods(FORM_METHODS)
def member(request: CampaignRequest, id: UUID, member_id: UUID) -> HttpResponse:
    table = (own_table if request.method == "POST" else any_table)(request, id)
    try:
        party, found = table.member(member_id)
    except Refused as refusal:
        if not any(party.sheet.roster.warrior(str(member_id)) for party in table.parties):
            raise Http404 from None
        messages.warning(request, str(refusal))
        return redirect(table_url(table))
    controls = request.member.controls(party.team.entrant)

    def record(operation: Operation) -> str:
        own, now = playing.at_table(operation, table.battle).member(found.id)
        require_seen(request, quotes.member_at_table(own.sheet, now), now.name)
        recorded = playing.record(operation, table.battle, found.id, request.POST.get("action", ""))
        return _onward(request, operation, table, recorded)

    if request.method == "POST":
        if not controls:
            raise PermissionDenied(f"Only its player or an organiser can act for {party.team}.")
        return attempt(request, record, table_url(table))
    context = table_context(request, table) | {
        "party": party,
        "card": MemberCard(party.sheet, found),
        "shown": quotes.member_at_table(party.sheet, found),
        "actions": table.actions_for(party, found) if controls else {},
    }
    return render(request, "exploration/expeditions/member_at_table.html", context)


@members_only
@require_http_methods(FORM_METHODS)
def end(request: CampaignRequest, id: UUID) -> HttpResponse:
    table = own_table(request, id)
    ticked = request.POST.getlist("winners") if request.POST else [str(side.uuid) for side in table.leaders]

    def report(operation: Operation) -> str:
        now = playing.at_table(operation, table.battle)
        if not now.battle.reported:
            require_seen(request, quotes.scores(now), "The count of markers")
        playing.end(operation, table.battle, ticked)
        offer_back(request, operation, "The expedition is over.", table_url(table))
        return table_url(table)

    if request.method == "POST":
        try:
            return perform(request, report)
        except Refused as refusal:
            messages.error(request, str(refusal))
    if table.battle.reported:
        return redirect(table_url(table))
    context = table_context(request, table) | {
        "sides": [(side, table.resolved_by(side), str(side.uuid) in ticked) for side in table.sides],
        "scores": quotes.scores(table),
        "open": [marker for marker in table.markers if marker.state == "open"],
        "hidden": sum(marker.state == "hidden" for marker in table.markers),
    }
    return render(request, "exploration/expeditions/end.html", context)


@members_only
@require_POST
def aftermath(request: CampaignRequest, id: UUID, team_id: UUID) -> HttpResponse:
    table, team = own_table(request, id), own_team(request, team_id)

    def begin(operation: Operation) -> str:
        now = playing.at_table(operation, table.battle)
        if now.battle.reported and not now.party(team.uuid).aftermath:  # beginning it confirms the result
            require_seen(request, outcome(now.sides), "The result")
        sequence = playing.begin_aftermath(operation, table.battle, team)
        if sequence.kind != Sequence.Kind.POST_BATTLE:
            messages.warning(request, "Finish this first. The aftermath comes next.")
        return f"{sequence.get_absolute_url()}?from=0"

    return attempt(request, begin, table_url(table))
