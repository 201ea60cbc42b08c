from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaign.engine.packs.schema import Award
from campaign.leagues.access import (
    FORM_METHODS,
    CampaignRequest,
    members_only,
    organisers_only,
    paired_games_only,
    players_only,
    posted,
    submit,
)
from campaign.leagues.acting import Operation
from campaign.leagues.models import Round
from campaign.leagues.operations.battles import outcome
from campaign.leagues.operations.campaigns import setting_names
from campaign.leagues.operations.guards import reread
from campaign.leagues.season import texts
from campaign.leagues.season.forms import BYE, NewRoundForm, PlanForm
from campaign.leagues.season.history import Season
from campaign.leagues.season.operations import challenges
from campaign.leagues.season.operations.pairings import METHOD_NAMES, Method, pair_round, prefers_three_way, state_of
from campaign.leagues.season.operations.rounds import awards_of, dates_of, plan_round, start_round
from campaign.leagues.season.standings import table_of
from campaign.packs.store import rules_for
from campaign.web.forms import require_seen


@members_only
@require_safe
def rounds(request: CampaignRequest) -> HttpResponse:
    season, settings = Season(request.campaign), setting_names(request.campaign)
    rows = []
    for round in reversed(season.rounds.values()):
        matches = [match for match in season.matches_in(round.number) if not (match.bye or match.walkover)]
        facts = [settings.get(round.setting, ""), dates_of(round), METHOD_NAMES.get(round.method, "")]
        rows.append((round, " · ".join(filter(None, facts)), sum(match.reported for match in matches), len(matches)))
    *_, played, planned = rows[0]
    context = {"tab": "rounds", "rounds": rows, "played_out": 0 < played == planned}
    return render(request, "leagues/season/rounds.html", context)


@members_only
@require_safe
def round_report(request: CampaignRequest, number: int) -> HttpResponse:
    campaign, season = request.campaign, Season(request.campaign)
    if number not in season.rounds:
        raise Http404
    round, matches = season.rounds[number], season.matches_in(number)
    paired = any(match.pairing for match in matches) and round.method not in (Method.FREE, Round.PLAY_OFF)
    context = {
        "tab": "rounds",
        "round": round,
        "setting": setting_names(campaign).get(round.setting, ""),
        "dates": dates_of(round),
        "method": METHOD_NAMES.get(round.method, ""),
        "awards": awards_of(campaign, round),
        "matches": [
            (
                match,
                match.battle and outcome(match.sides),
                request.member.may_play
                and (request.member.organises or any(map(request.member.controls, match.entrants))),
            )
            for match in matches
        ],
        "unpaired": season.unpaired(number) if paired and number == campaign.round else [],
        "resting": [match.title for match in matches if match.bye],
        "confirms": state_of(season, number) if request.member.organises else None,
        "standings": table_of(season, after=number),
        "pairings_text": texts.pairings_text(season, number),
        "report_text": texts.report_text(season, number),
        "challenges": challenges.open_challenges(season) if number == campaign.round else [],
        "challenging": number == campaign.round and challenges.are_open(season),
    }
    return render(request, "leagues/season/round.html", context)


def _usual_awards(request: CampaignRequest, setting: str) -> dict[str, Award]:
    """Of the setting that was sent, if one was."""
    packs = request.campaign.packs
    return rules_for(tuple(packs.get(request.POST.get("setting", ""), packs[setting]))).awards


@members_only
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
@paired_games_only
def new_round(request: CampaignRequest) -> HttpResponse:
    campaign, season = request.campaign, Season(request.campaign)
    method = season.current.method if season.current.method in Method.values else "later"
    initial = {"setting": campaign.setting, "method": method, "odd": "three-way" if prefers_three_way(season) else BYE}
    usual = _usual_awards(request, campaign.setting)
    form = NewRoundForm(posted(request), setting_names(campaign), usual, initial=initial)

    def start(operation: Operation) -> str:
        require_seen(request, f"Round {operation.campaign.round}", "The current round")
        round, method = start_round(operation, **form.plan), form.cleaned_data["method"]
        warning = pair_round(operation, round, method, form.three_way) if method in Method.values else ""
        messages.success(request, f"Round {round.number} has begun.")
        if warning:
            messages.warning(request, warning)
        return reverse("round", args=[campaign.slug, round.number])

    context = {
        "tab": "rounds",
        "form": form,
        "number": campaign.round + 1,
        "new": True,
        "scenarios": campaign.game.scenarios(campaign.rules),
        "confirms": f"Round {campaign.round}",
        "unplayed": [match for match in season.matches if match.unplayed],
    }
    return submit(request, form, start) or render(request, "leagues/season/plan.html", context)


@members_only
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
def edit_round(request: CampaignRequest, number: int) -> HttpResponse:
    campaign = request.campaign
    round = get_object_or_404(Round, campaign=campaign, number=number)
    form = PlanForm(posted(request), setting_names(campaign), _usual_awards(request, round.setting), round)

    def save(operation: Operation) -> str:
        reread(operation, round)
        plan_round(operation, round, **form.plan_for(round, lambda id: rules_for(tuple(campaign.packs[id])).awards))
        return reverse("round", args=[campaign.slug, number])

    context = {"tab": "rounds", "form": form, "number": number, "scenarios": campaign.game.scenarios(campaign.rules)}
    return submit(request, form, save) or render(request, "leagues/season/plan.html", context)
