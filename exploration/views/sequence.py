"""The page of a sequence: the story so far, and one question."""

from itertools import zip_longest
from typing import TYPE_CHECKING, Any, cast
from uuid import UUID

from django.contrib import messages
from django.db.models import Max
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaign.audit.views.undo import undo_page
from campaign.engine.errors import Refused
from campaign.engine.questions import Choice, Roll
from campaign.leagues import polling
from campaign.leagues.access import CampaignRequest, attempt, members_only, organisers_only, perform
from campaign.leagues.acting import Operation
from campaign.leagues.views.choosing import lay_out
from campaign.ledger.models import Entry
from campaign.web.forms import require_seen
from exploration.models import Sequence
from exploration.sequences import rewinding
from exploration.sequences.answering import Reply, Stale, answer, for_the_other_side
from exploration.sequences.dealings import at_the_trading_post
from exploration.sequences.progress import Home, Progress, progress_of
from exploration.sequences.reminders import answers_owed
from exploration.sequences.running import comes_first, find_sequence, newer_rules, retry_run, skip_run
from exploration.sequences.summary import outcomes_by_stage
from rosters.rules.legality import breaches
from rosters.store import load_sheet, warband_rules

if TYPE_CHECKING:
    from exploration.game import SequenceGame

MOST_POINTS = 100


def home_of(sequence: Sequence) -> Home | None:
    return cast("SequenceGame", sequence.campaign.game).home_of(sequence)


def _find(request: CampaignRequest, id: UUID) -> Sequence:
    if found := find_sequence(request.campaign, id):
        return found
    raise Http404


def _number(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 8):
        raise Refused(f"{what} must be a whole number.")
    return int(text)


def _reply(sent: QueryDict) -> Reply:
    reply = Reply(_number(sent.get("position", ""), "The form's position"), sent.get("question", ""))
    rolls, how = sent.getlist("roll"), sent.get("dice", "")
    reply.roll_on = how == "app"
    if how == "these":
        reply.roll_only = set(rolls)
    elif how == "table":
        for place, key in enumerate(rolls):
            names = sorted((name for name in sent if name.startswith(f"face-{place}-")), key=lambda n: (len(n), n))
            reply.values[key] = [_number(str(sent[name]), "Each die") for name in names]
    elif "ticking" in sent:
        reply.values[reply.question] = sent.getlist("tick")
    elif "pick" in sent:
        reply.values[reply.question] = [sent["pick"]]
    elif shares := [name for name in sent if name.startswith("share-")]:
        points = {name.removeprefix("share-"): _number(str(sent[name]), "Each share") for name in shares}
        reply.values[reply.question] = [key for key, count in points.items() for _ in range(min(count, MOST_POINTS))]
    return reply


def _require_intent(request: CampaignRequest, sequence: Sequence, reply: Reply) -> None:
    """Answering for the other side takes a tick as well as a tap."""
    member, current = request.member, not sequence.finished and sequence.position == reply.position
    theirs = member.controls(sequence.warband.entrant) and for_the_other_side(member, sequence)
    if current and theirs and "on_behalf" not in request.POST:
        raise Refused(f"That is for {sequence.waiting_on} to answer. To enter it for them, tick the box first.")


def _take(request: CampaignRequest, operation: Operation, id: UUID) -> str:
    if not (found := find_sequence(operation.campaign, id)):
        raise Http404
    reply = _reply(request.POST)
    _require_intent(request, found, reply)
    answer(operation, found, reply)
    return f"{found.get_absolute_url()}?from={reply.position}#now"


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
def sequence(request: CampaignRequest, id: UUID) -> HttpResponse:
    if request.method == "POST":
        try:
            return perform(request, lambda operation: _take(request, operation, id))
        except Stale as stale:
            messages.warning(request, str(stale))
            return redirect("sequence", request.campaign.slug, id)
        except Refused as refusal:
            messages.error(request, str(refusal))
    found = _find(request, id)
    if polling.is_poll(request):
        latest = found.runs.aggregate(entry=Max("last_entry"))["entry"] or 0
        return polling.nothing_new(request, str(latest)) or HttpResponse(headers={"HX-Refresh": "true"})
    return render(request, "exploration/sequence.html", _page(request, found))


@members_only
@require_POST
def retry(request: CampaignRequest, id: UUID) -> HttpResponse:
    def try_again(operation: Operation) -> str:
        current = _find(request, id)
        operation.require_control(current.warband.entrant)
        if not progress_of(current).fault:
            raise Stale
        retry_run(operation, current)
        return current.get_absolute_url()

    return attempt(request, try_again, _find(request, id).get_absolute_url())


@members_only
@organisers_only
@require_POST
def skip(request: CampaignRequest, id: UUID) -> HttpResponse:
    def get_past(operation: Operation) -> str:
        current = _find(request, id)
        if not (fault := progress_of(current).fault):
            raise Stale
        require_seen(request, [f"Step {current.position + 1}", fault], "The step to skip")
        skip_run(operation, current, fault)
        return current.get_absolute_url()

    return attempt(request, get_past, _find(request, id).get_absolute_url())


@members_only
@require_POST
def step_back(request: CampaignRequest, id: UUID) -> HttpResponse:
    slug = request.campaign.slug
    if not Sequence.objects.filter(campaign=request.campaign, uuid=id).exists():
        # The first of two taps may have dropped it.
        return redirect("my-entrant", slug)
    found = _find(request, id)

    def take_back(operation: Operation) -> str:
        home = "trading-post" if at_the_trading_post(found) else "warband"
        if rewinding.step_back(operation, found, _number(request.POST.get("seen", ""), "The form's position")):
            return f"{found.get_absolute_url()}#now"
        if own := home_of(found):
            return own.url
        if found.side:
            return reverse("side", args=[slug, found.side.uuid])
        return reverse(home, args=[slug, found.warband.uuid])

    return attempt(request, take_back, found.get_absolute_url())


@members_only
@organisers_only
@require_http_methods(["GET", "HEAD", "POST"])
def undo(request: CampaignRequest, id: UUID) -> HttpResponse:
    if request.method == "POST" and not Sequence.objects.filter(campaign=request.campaign, uuid=id).exists():
        return redirect("log", request.campaign.slug)
    found = _find(request, id)
    return undo_page(
        request,
        f"{found.warband}, {found.heading.lower()}",
        lambda: rewinding.entries_of(found),
    )


def _page(request: CampaignRequest, sequence: Sequence) -> dict[str, Any]:
    progress, member = progress_of(sequence), request.member
    since = request.GET.get("from", "")
    fresh = int(since) if since.isdecimal() and len(since) < 8 else sequence.position
    whole_story = sequence.kind != Sequence.Kind.POST_BATTLE
    shown = [
        card
        for card in progress.cards
        if whole_story or card.position >= fresh or (card.stage == progress.stage_name and not sequence.finished)
    ]
    first_new = next((card for card in shown if card.position >= fresh and card.done), None)
    context: dict[str, Any] = {
        "sequence": sequence,
        "home": home_of(sequence),
        "warband": sequence.warband,
        "progress": progress,
        "earlier": [card for card in progress.cards if card not in shown],
        "cards": shown,
        "first_new": first_new,
        "asked": not for_the_other_side(member, sequence),
        "may_step_back": progress.may_step_back and _answered_last(request, sequence, progress),
        "yours": member.controls(sequence.warband.entrant),
        "answers_owed": answers_owed(member, sequence),
    }
    if sequence.kind == Sequence.Kind.CATCH_UP:
        context["first"] = comes_first(sequence)
        context["ruling"] = warband_rules(sequence.packs).rulings.get(sequence.kind)
    if sequence.finished and sequence.kind in (Sequence.Kind.POST_BATTLE, Sequence.Kind.CATCH_UP):
        context["catch_up"] = sequence.warband.sequences.filter(kind=Sequence.Kind.CATCH_UP, finished=None).first()
    if isinstance(progress.question, Choice):
        context |= lay_out(progress.question, request.POST)
    elif progress.rolls:
        context["rolls"] = [_pad(n, roll, request.POST, sequence.pencilled) for n, roll in enumerate(progress.rolls)]
    elif sequence.finished:
        context |= _ending(request, sequence, progress)
    context["to_skip"] = [f"Step {sequence.position + 1}", progress.fault]
    context["may_retry"] = (
        progress.fault and newer_rules(sequence) and request.member.controls(sequence.warband.entrant)
    )
    return context


def _answered_last(request: CampaignRequest, sequence: Sequence, progress: Progress) -> bool:
    if not request.member.controls(sequence.warband.entrant):
        return rewinding.answered_by(request.member, sequence, progress.last_answers)
    if not sequence.side and sequence.kind != Sequence.Kind.ERRAND:
        return True
    last = Entry.objects.filter(chain_id=sequence.campaign_id, number=progress.last_entry)
    return rewinding.may_take_back(request.member, sequence, last.values_list("actor", flat=True).first())


def _pad(place: int, roll: Roll, sent: QueryDict, pencilled: dict[str, list[int]]) -> dict[str, Any]:
    """A row of faces to tap for each die, keeping what was tapped if the form or the question came back."""
    labels, before = ["Tens", "Units"] if roll.expression.upper() == "D66" else [], pencilled.get(roll.key, [])
    dice = []
    for number, (sides, label, face) in enumerate(zip_longest(roll.sides, labels, before[: len(roll.sides)])):
        name = f"face-{place}-{number}"
        tapped = sent.get(name, str(face or ""))
        dice.append({"name": name, "label": label, "sides": sides, "faces": range(1, sides + 1), "tapped": tapped})
    return {"roll": roll, "dice": dice, "halved": "D3" in roll.expression.upper()}


def _ending(request: CampaignRequest, sequence: Sequence, progress: Progress) -> dict[str, Any]:
    slug, warband, side = request.campaign.slug, sequence.warband, sequence.side
    terms = request.campaign.rules.terms
    onward = {"label": f"Back to {warband}", "url": reverse("warband", args=[slug, warband.uuid])}
    if not request.member.controls(warband.entrant):
        onward = {"label": terms.fill("Back to your $warband"), "url": reverse("my-entrant", args=[slug])}
    elif home := home_of(sequence):
        onward = {"label": f"Back to {home.name[0].lower()}{home.name[1:]}", "url": home.url}
    elif sequence.kind == Sequence.Kind.PRE_BATTLE and side:
        onward = {"label": "On to the battle", "url": reverse("side", args=[slug, side.uuid])}
    elif warband.entrant.status == "active" and (
        sequence.kind == Sequence.Kind.POST_BATTLE or at_the_trading_post(sequence)
    ):
        onward = {"label": "To the trading post", "url": reverse("trading-post", args=[slug, warband.uuid])}
    if sequence.kind != Sequence.Kind.POST_BATTLE:
        return {"onward": onward}
    sheet = load_sheet(request.campaign, warband)
    purse = [f"{sheet.roster.purse.get(id, 0)} {name}" for id, name in sheet.rules.resources.items()]
    standing = f"Now: {', '.join(purse)}, {terms.fill(f'{sheet.size} $warriors, $rating {sheet.rating}')}."
    headline = f"{warband} {sequence.battle['result']} against {sequence.battle['against']}"
    changes = outcomes_by_stage(progress.cards, warband.entrant.name)
    text = [headline]
    for stage, outcomes in changes:
        text += ["", stage, *(f"- {outcome}" for outcome in outcomes)]
    return {
        "onward": onward,
        "headline": headline,
        "changes": changes,
        "standing": standing,
        "breaches": breaches(sheet) if warband.entrant.status == "active" else [],
        "as_text": "\n".join([*text, "", standing]),
        "errands": warband.sequences.filter(finished=None, kind=Sequence.Kind.ERRAND).select_related("waiting_on"),
    }
