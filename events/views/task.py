from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import FORM_METHODS, CampaignRequest, posted, submit
from campaign.leagues.acting import Operation
from campaign.web.forms import require_seen
from events.forms.tasks import ANSWERS
from events.operations.back import back_of
from events.operations.commanding import Deed, answer_task
from events.operations.umpiring import call_off
from events.presenters import quotes
from events.presenters.viewpoint import Viewpoint
from events.rules import tasks
from events.rules.visibility.knowledge import seen_by
from events.store import load_world
from events.views.guards import behind_its_lines, gone, on_a_map, page
from events.views.taps import tap


@on_a_map
@behind_its_lines
@require_http_methods(FORM_METHODS)
def task_page(request: CampaignRequest, viewpoint: Viewpoint, id: str) -> HttpResponse:
    realm, task = viewpoint.realm, viewpoint.world.tasks.get(id)
    if task is None or task.kind not in ANSWERS:
        return gone(request, viewpoint, id)

    def report_from(operation: Operation) -> str:
        query = {"as": realm, "from": operation.ledger.chain.length + 1}
        return reverse("turn-report", args=[request.campaign.slug, operation.campaign.round], query=query)

    def require_as_shown(operation: Operation) -> None:
        if now := seen_by(load_world(operation.campaign), realm).tasks.get(id):
            require_seen(request, quotes.of_task(now), "The task")

    def settle(operation: Operation, deed: Deed) -> str:
        require_as_shown(operation)
        onward = report_from(operation)
        answer_task(operation, realm, id, deed)
        if back := back_of(operation.member, realm, operation.ledger.action, request.get_full_path()):
            messages.success(request, "That is entered.", extra_tags=back.url)
        return onward

    def reroll(operation: Operation) -> None:
        require_as_shown(operation)
        answer_task(operation, realm, id, lambda scene: tasks.reroll_item(scene, realm, id))

    def cancel(operation: Operation) -> str:
        require_as_shown(operation)
        onward = report_from(operation)
        call_off(operation, realm, id)
        return onward

    if "do" in request.POST:
        taps = {
            "roll": lambda operation: settle(operation, lambda scene: tasks.roll_horde(scene, realm, id)),
            "give-up": lambda operation: settle(operation, lambda scene: tasks.waive(scene, realm, id)),
            "call-off": cancel,
            "reroll": reroll,
        }
        return tap(request, taps, request.path)
    replacing = task.kind == "reinforce" and (task.replacing or "replace" in request.GET)
    shape, template, button = ANSWERS["replace" if replacing else task.kind]
    form = shape(posted(request), viewpoint, task)
    return submit(request, form, lambda operation: settle(operation, form.answer)) or page(
        request,
        template,
        viewpoint,
        task=task,
        title=tasks.title_for(viewpoint.world, task, realm),
        form=form,
        confirms=quotes.of_task(task),
        button=button,
        replacing=replacing,
        fallen=viewpoint.world.realms[realm].fallen,
        where=task.at and viewpoint.where(task.at),
    )
