from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import FORM_METHODS, CampaignRequest, players_only, posted, submit
from campaign.leagues.acting import Operation
from campaign.web.forms import EditForm, require_seen
from events.forms.corrections import CorrectionForm, stored
from events.forms.units import NumbersForm, army_name
from events.operations import umpiring
from events.operations.commanding import Deed, command
from events.operations.oversight import BLIND
from events.presenters import quotes
from events.presenters.cards import army_card
from events.presenters.viewpoint import Viewpoint
from events.rules.forces import armies, corrections
from events.rules.forces.units import LONGEST_NAME
from events.rules.scene import MapScene
from events.rules.state import Army, Report
from events.views.guards import behind_its_lines, gone, on_a_map, page
from events.views.taps import Sent, tap, tell


class NameForm(EditForm):
    name = forms.CharField(label="The army's name", max_length=LONGEST_NAME)


def _own(viewpoint: Viewpoint, id: str) -> Army | None:
    return next((army for army in viewpoint.world.armies_of(viewpoint.realm) if army.id == id), None)


def _url(request: CampaignRequest, realm: str, id: str) -> str:
    return reverse("army", args=[request.campaign.slug, realm, id])


@on_a_map
@behind_its_lines
@require_http_methods(FORM_METHODS)
def army_page(request: CampaignRequest, viewpoint: Viewpoint, id: str) -> HttpResponse:
    realm, rules, world, army = viewpoint.realm, viewpoint.rules, viewpoint.world, _own(viewpoint, id)
    if army is None:
        return gone(request, viewpoint, id)
    renaming = request.POST.get("do") == "rename"
    if request.method == "POST" and not renaming:
        return _rearrange(request, realm, army)
    form = NameForm(request.POST if renaming else None, initial={"name": army.name})

    def rename(scene: MapScene) -> list[Report]:
        changes = form.changes({"name": scene.army(realm, id).name})
        return armies.rename(scene, realm, id, changes["name"]) if changes else []

    def save(operation: Operation) -> str:
        tell(request, operation, realm, command(operation, realm, rename, [id]), request.path)
        return request.path

    if done := submit(request, form, save):
        return done
    fight = next((task for task in world.tasks.values() if any(id in side.armies for side in task.sides)), None)
    return page(
        request,
        "army",
        viewpoint,
        card=army_card(viewpoint, army),
        army=army,
        realm=world.realms[realm],
        units=[
            (unit, rules.tiers.get(unit.tier), rules.terms_.get(unit.terms), quotes.of_dismissal(world, unit))
            for unit in army.units
        ],
        form=form,
        as_shown=quotes.of_army(army),
        fight=fight,
        at_ease=viewpoint.commands(realm) and not (fight or army.lost),
        at_home=army.at in armies.muster_places(rules, viewpoint.land, world, realm),
        neighbours=[each for each in world.armies_of(realm) if each.at == army.at and each is not army],
        items=[item for unit in army.units for item in unit.items],
    )


def _rearrange(request: CampaignRequest, realm: str, army: Army) -> HttpResponse:
    sent, id = Sent(request), army.id
    unit, into = sent.text("unit"), sent.text("into")
    home = reverse("realm", args=[request.campaign.slug, realm])

    def doing(deed: Deed, onward: Callable[[], str | None] = lambda: None) -> Callable[[Operation], str | None]:
        def done(operation: Operation) -> str | None:
            tell(request, operation, realm, command(operation, realm, deed, [id]), request.path)
            return onward()

        return done

    def garrison(scene: MapScene) -> list[Report]:
        require_seen(request, quotes.of_army(scene.army(realm, id)), "The army")
        return armies.set_garrison(scene, realm, id, sent.on())

    def dismiss(scene: MapScene) -> list[Report]:
        leaving = armies.unit_of(scene.army(realm, id), unit)
        require_seen(request, quotes.of_dismissal(scene.world, leaving), "What you would dismiss")
        return armies.dismiss(scene, realm, id, unit)

    taps = {
        "garrison": doing(garrison),
        "enlarge": doing(lambda scene: armies.enlarge(scene, realm, id, unit, sent.number("models"))),
        "hand": doing(lambda scene: armies.hand_item(scene, realm, id, sent.text("item"), unit)),
        "merge": doing(lambda scene: armies.merge(scene, realm, id, into), lambda: _url(request, realm, into)),
        "dismiss": doing(dismiss, lambda: None if army.units[1:] else home),
    }
    return tap(request, taps, _url(request, realm, id))


@on_a_map
@behind_its_lines
@players_only
@require_http_methods(FORM_METHODS)
def split(request: CampaignRequest, viewpoint: Viewpoint, id: str) -> HttpResponse:
    realm, army = viewpoint.realm, _own(viewpoint, id)
    if army is None:
        return gone(request, viewpoint, id)
    form = NumbersForm(posted(request), army.standing)
    form.fields["name"] = army_name(viewpoint, "The new army's name")

    def divide(scene: MapScene) -> list[Report]:
        require_seen(request, quotes.of_army(scene.army(realm, id)), "The army")
        return armies.split(scene, realm, id, form.numbers, form.cleaned_data["name"])

    def save(operation: Operation) -> str:
        tell(request, operation, realm, command(operation, realm, divide, [id]), _url(request, realm, id))
        return reverse("realm", args=[request.campaign.slug, realm])

    context = {"form": form, "army": army, "confirms": quotes.of_army(army)}
    return submit(request, form, save) or page(request, "split", viewpoint, **context)


@on_a_map
@behind_its_lines
@players_only
@require_http_methods(FORM_METHODS)
def correct(request: CampaignRequest, viewpoint: Viewpoint, id: str) -> HttpResponse:
    if not (request.member.organises and viewpoint.sees_all):
        raise PermissionDenied(BLIND if request.member.organises else "Only an organiser can open that page.")
    realm, army = viewpoint.realm, _own(viewpoint, id)
    if army is None:
        return gone(request, viewpoint, id)
    form = CorrectionForm(posted(request), army, corrections.correctable(viewpoint.rules, viewpoint.world, army))

    def mend(scene: MapScene) -> list[Report]:
        now = scene.army(realm, id)
        changes = form.changes(stored(now, corrections.correctable(scene.rules, scene.world, now)))
        return corrections.correct_army(scene, id, *form.corrections(changes))

    def save(operation: Operation) -> str:
        umpiring.correct(operation, realm, mend, form.cleaned_data["reason"], [id])
        messages.success(request, f"{army.name} is corrected.")
        return reverse("realm", args=[request.campaign.slug, realm])

    return submit(request, form, save) or page(request, "correct", viewpoint, form=form, army=army)
