"""Trying a rule. Every request is a GET, since nothing is stored."""

from random import Random
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.editor.access import Desk, editors_only
from campaign.editor.trying.forms import ExperimentForm
from campaign.editor.trying.spread import MOST_SECONDS, spread_of
from campaign.editor.trying.taps import LONGEST_ADDRESS, Replay
from campaign.editor.trying.trial import MISUSES, Experiment
from campaign.engine.errors import PackError
from campaign.engine.questions import Choice, Question
from campaign.games import game_of
from campaign.leagues.models import Campaign, Member
from campaign.leagues.views.choosing import lay_out

MOST_FACES = 12


@editors_only
@require_safe
def try_rule(request: HttpRequest, desk: Desk) -> HttpResponse:
    try:
        pack = desk.bench.pack
    except PackError as error:
        return render(request, "editor/trying/start.html", {"faults": error.faults})
    candidates = game_of(pack).trial_subjects(pack, _campaigns(request, desk))
    if not candidates or not pack.tables:
        return render(request, "editor/trying/start.html")
    form, times = ExperimentForm(request.GET, pack, candidates), request.GET.get("times")
    context: dict[str, Any] = {"form": form, "setting": _fields(desk.url("editor-try"))}
    if times not in ("once", "many") or not (experiment := form.experiment()):
        return render(request, "editor/trying/start.html", context)
    asked = form.cleaned_data | {"member": experiment.member}
    table = pack.tables[experiment.table]
    context |= {
        "table": table,
        "row": next((row for row in table.rows if row.roll == experiment.row), None),
        "subject": experiment.subject,
        "member": experiment.subject.members[experiment.member],
        "edit": desk.url("editor-entry", "tables", experiment.table),
        "once": desk.url("editor-try", **asked, times="once"),
        "many": desk.url("editor-try", **asked, times="many"),
    }
    return (_once if times == "once" else _many)(request, experiment, context)


def _campaigns(request: HttpRequest, desk: Desk) -> list[Campaign]:
    if desk.campaign:
        return [desk.campaign]
    members = Member.objects.filter(user__username=request.user.get_username(), left=False).select_related("campaign")
    return [member.campaign for member in members if desk.bench.setting in member.campaign.packs]


def _fields(url: str) -> list[tuple[str, str]]:
    """A GET form drops the query of its address, so it must carry it in hidden fields."""
    return parse_qsl(urlsplit(url).query)


def _many(request: HttpRequest, experiment: Experiment, context: dict[str, Any]) -> HttpResponse:
    always = request.GET.get("always", "")
    more = {"spread": spread_of(experiment, Random(), always), "always": always, "seconds": MOST_SECONDS}
    return render(request, "editor/trying/spread.html", context | more | {"longest": LONGEST_ADDRESS})


def _once(request: HttpRequest, experiment: Experiment, context: dict[str, Any]) -> HttpResponse:
    def after(taps: list[str]) -> str:
        return "&".join(filter(None, [context["once"], urlencode({"tap": taps}, doseq=True)]))

    replay = Replay(request.GET.getlist("tap"), request.GET, Random())
    trial = experiment.play(replay)
    here = after(replay.taps)
    too_long = len(here) > LONGEST_ADDRESS
    if replay.answered and not too_long:
        # Dice go into the address, so that reloading shows the same ones.
        return HttpResponseRedirect(f"{here}#now")
    context |= {
        "trial": trial,
        "refusal": replay.refusal,
        "unused": replay.unused,
        "too_long": too_long,
        "cards": [
            {"title": scene.title, "lines": scene.story, "rest": scene.story, "done": scene.ended}
            for scene in trial.scenes
            if scene.story or not scene.ended
        ],
        "state": _fields(here),
        "back": f"{after(replay.taps[:-1])}#now" if replay.taps else "",
    }
    if trial.question and not too_long:
        context |= _asking(trial.question, request.GET)
    elif trial.ended:
        try:
            context["changes"] = trial.copy.changes()
        except MISUSES as fault:
            trial.fault = f"Afterwards the roster's figures cannot be worked out. {fault}"
    return render(request, "editor/trying/once.html", context)


def _asking(question: Question, sent: QueryDict) -> dict[str, Any]:
    if not isinstance(question, Choice):
        pads = [
            {
                "sides": sides,
                "faces": range(1, sides + 1) if sides <= MOST_FACES else (),
                "tapped": sent.get(f"face-{n}"),
            }
            for n, sides in enumerate(question.sides)
        ]
        return {"roll": question, "pads": pads}
    return lay_out(question, sent)
