"""The organiser puts a result right, or lets a disputed one stand."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.engine.errors import Refused
from campaign.engine.questions import fair_die
from campaign.leagues.access import FORM_METHODS, CampaignRequest, organisers_only, players_only, posted, submit
from campaign.leagues.acting import Operation
from campaign.leagues.models import Member
from campaign.leagues.operations.battles import sides_of
from campaign.leagues.operations.guards import LONGEST_REASON
from campaign.leagues.season.operations.results import uphold
from campaign.web.forms import require_seen
from events.forms.tasks import DRAW
from events.operations import results
from events.operations.oversight import sees_all
from events.rules.combat.results import verdict
from events.rules.scene import MapScene
from events.store import load_land, load_world, rules_of
from events.views.guards import on_a_map, page

STANDS = "stands"


class Ruling:
    """A result, each other way that it could have ended, and what that would change today."""

    def __init__(self, member: Member, result: results.Result) -> None:
        campaign, fought, self.result = member.campaign, result.fought, result
        scene = MapScene(rules_of(campaign), load_land(campaign) or fought.land, load_world(campaign))
        sides = sides_of(result.battle) if result.battle else []
        self.stands, self.disputes = verdict(fought.task, fought.outcome.winner), [s for s in sides if s.dispute]
        self.endings = {
            DRAW if each is None else str(each): (
                verdict(fought.task, each),
                results.preview(member, scene, result, each),
            )
            for each in results.other_endings(campaign, fought)
        }
        if not all(side.confirmed for side in sides):
            self.endings[STANDS] = ("The result stands.", ["Nothing changes, and it needs nobody's confirmation."])

    @property
    def shown(self) -> list[str]:
        disputes = [f"{side}: {side.dispute}" for side in self.disputes]
        changes = [line for id, (_, lines) in self.endings.items() if id != STANDS for line in lines]
        return [self.stands, *disputes, *changes]


class RulingForm(forms.Form):
    reason = forms.CharField(max_length=LONGEST_REASON, help_text="Everyone in the campaign will see it in the log.")

    def __init__(self, data: Any, ruling: Ruling) -> None:
        super().__init__(data, label_suffix="")
        self.fields["winner"] = forms.ChoiceField(
            choices={id: name for id, (name, _) in ruling.endings.items()},
            error_messages={
                "required": "Say how it really ended.",
                "invalid_choice": "The result changed after you opened the page. Check it, and choose again.",
            },
        )


@on_a_map
@organisers_only
@players_only
@require_http_methods(FORM_METHODS)
def put_right(request: CampaignRequest, number: int) -> HttpResponse:
    member, slug = request.member, request.campaign.slug
    if number > request.campaign.chain.length or not (result := results.result_for(member, number)):
        raise Http404
    ruling = Ruling(member, result)
    form = RulingForm(posted(request), ruling)

    def rule(operation: Operation) -> str:
        if not (now := results.result_for(operation.member, number)):
            raise Refused("That result has been undone since you opened the page.")
        require_seen(request, Ruling(operation.member, now).shown, "The result, or what would come of changing it,")
        winner, reason = form.cleaned_data["winner"], form.cleaned_data["reason"]
        if winner == STANDS and now.battle:
            uphold(operation, now.battle, reason)
        else:
            results.put_right(operation, now, None if winner == DRAW else int(winner), reason, fair_die)
        messages.success(request, "The result stands." if winner == STANDS else "The result is put right.")
        if now.battle:
            return reverse("map-battle", args=[slug, now.battle.uuid])
        return reverse("turn-report", args=[slug, operation.campaign.round])

    task = result.fought.task
    return submit(request, form, rule) or page(
        request,
        "put_right",
        None,
        form=form,
        ruling=ruling,
        turn=result.fought.world.turn,
        title=task.title if result.known_to(member) else "",
        sides=" against ".join(side.name for side in task.sides),
        sees_all=sees_all(member),
    )
