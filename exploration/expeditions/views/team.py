"""A team's own page and its members'."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.leagues.access import FORM_METHODS, CampaignRequest, attempt, members_only, players_only, posted, submit
from campaign.leagues.acting import Operation
from campaign.leagues.log import entries_for
from campaign.leagues.reminders import reminders
from exploration.expeditions.operations import teams
from exploration.expeditions.operations.training import take_training, training_due
from exploration.expeditions.presenters import quotes
from exploration.expeditions.presenters.cards import MemberCard, member_cards
from exploration.expeditions.rules import ratios, troops
from exploration.expeditions.views.finding import (
    any_team,
    expedition_rules,
    own_team,
    require_member_seen,
    say_what_was_logged,
    team_context,
)
from rosters import operations
from rosters.forms.founding import DescriptionForm, FoundingForm, description_of
from rosters.presenters.cards import lasting
from rosters.store import OpenRoster, load_sheet
from rosters.views.finding import warrior_on_file

HISTORY = 30


@members_only
@players_only
@require_http_methods(FORM_METHODS)
def new_team(request: CampaignRequest) -> HttpResponse:
    rules = expedition_rules(request)
    form = FoundingForm(rules, posted(request))
    form.fields["type"].error_messages |= dict.fromkeys(("required", "invalid_choice"), "Choose a sponsor.")

    def found(operation: Operation) -> str:
        given = form.cleaned_data
        team = teams.found_team(operation, name=given["name"], sponsor=given["type"], ready_made=given["ready_made"])
        filled = given["ready_made"] and rules.warbands[given["type"]].ready_made
        return team.get_absolute_url() if filled else reverse("troops", args=[request.campaign.slug, team.uuid])

    context = {"tab": "warband", "form": form, "sponsors": rules.warbands}
    return submit(request, form, found) or render(request, "exploration/expeditions/new_team.html", context)


@members_only
@require_safe
def team(request: CampaignRequest, id: UUID) -> HttpResponse:
    found = any_team(request, id)
    sheet = load_sheet(request.campaign, found)
    roster = sheet.roster
    context = team_context(request, found, sheet) | {
        "cards": member_cards(sheet, roster.living),
        "effects": lasting(sheet, None),
        "breaches": troops.breaches(sheet) if roster.status != "retired" else [],
        "accounts": ratios.accounts(troops.rules_of(sheet), troops.slots(sheet)),
        "stash": roster.gear(None),
        "fallen": sum(member.lost for member in roster.warriors),
        "waiting": reminders(request.campaign, [found.entrant]),
    }
    return render(request, "exploration/expeditions/team.html", context)


@members_only
@require_POST
def muster(request: CampaignRequest, id: UUID) -> HttpResponse:
    found = own_team(request, id)

    def march(operation: Operation) -> str:
        teams.muster(operation, found)
        messages.success(request, f"{found} are mustered, and ready for their first expedition.")
        return found.get_absolute_url()

    return attempt(request, march, found.get_absolute_url())


@members_only
@require_http_methods(FORM_METHODS)
def member(request: CampaignRequest, id: UUID, member_id: UUID) -> HttpResponse:
    found = (own_team if request.method == "POST" else any_team)(request, id)
    sheet = load_sheet(request.campaign, found)
    subject = warrior_on_file(sheet, member_id)
    form = DescriptionForm(posted(request), initial=description_of(subject))

    def describe(operation: Operation) -> str:
        now = description_of(warrior_on_file(OpenRoster(operation, found.uuid).sheet, member_id))
        operations.describe_warrior(operation, found, subject.id, **form.merged(now))
        return request.path

    if done := submit(request, form, describe):
        return done
    context = team_context(request, found, sheet) | {
        "card": MemberCard(sheet, subject),
        "shown": quotes.member(sheet, subject),
        "form": form,
        "stays": subject.alive and troops.why_not_dismiss(sheet, subject),
        "entries": entries_for(request.member, about=member_id, limit=HISTORY),
    }
    return render(request, "exploration/expeditions/member.html", context)


@members_only
@require_POST
def dismiss(request: CampaignRequest, id: UUID, member_id: UUID) -> HttpResponse:
    found = own_team(request, id)
    troop_list = "recruiting" in request.POST
    back = reverse("troops", args=[request.campaign.slug, id]) if troop_list else found.get_absolute_url()

    def send_home(operation: Operation) -> str:
        subject = warrior_on_file(load_sheet(request.campaign, found), member_id)
        require_member_seen(request, operation, found, subject.id)
        teams.dismiss(operation, found, subject.id)
        if not troop_list:
            say_what_was_logged(request, operation, back)
        return back

    return attempt(request, send_home, back)


@members_only
@require_http_methods(FORM_METHODS)
def extra_training(request: CampaignRequest, id: UUID) -> HttpResponse:
    found = own_team(request, id)
    if request.method == "POST":
        return attempt(request, lambda operation: take_training(operation, found).get_absolute_url(), request.path)
    due = training_due(request.campaign)
    context = team_context(request, found, load_sheet(request.campaign, found))
    return render(
        request, "exploration/expeditions/training.html", context | {"due": due and due.team.pk == found.entrant_id}
    )
