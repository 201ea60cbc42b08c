from collections.abc import Callable

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.engine.errors import Refused
from campaign.leagues.access import FORM_METHODS, CampaignRequest, players_only, posted, submit
from campaign.leagues.acting import Operation
from campaign.leagues.season.checks import LONGEST_REASON
from events import umpiring
from events.commanding import Deed, command
from events.land.hexes import Hex
from events.oversight import BLIND
from events.rules import armies
from events.rules.game import Game
from events.rules.state import Army, Report
from events.rules.units import MOST_MODELS
from events.vantage import Vantage
from events.views.cards import army_card
from events.views.guards import behind_its_lines, gone, on_a_map, page
from events.views.recruiting import army_name
from events.views.taps import Sent, tap, tell
from events.views.unit_forms import NumbersForm


def _own(vantage: Vantage, id: str) -> Army | None:
    return next((army for army in vantage.world.armies_of(vantage.realm) if army.id == id), None)


def _url(request: CampaignRequest, realm: str, id: str) -> str:
    return reverse("army", args=[request.campaign.slug, realm, id])


@on_a_map
@behind_its_lines
@require_http_methods(FORM_METHODS)
def army_page(request: CampaignRequest, vantage: Vantage, id: str) -> HttpResponse:
    realm, rules, world, army = vantage.realm, vantage.rules, vantage.world, _own(vantage, id)
    if army is None:
        return gone(request, vantage, id)
    if request.method == "POST":
        return _rearrange(request, realm, army)
    fight = next((task for task in world.tasks.values() if any(id in side.armies for side in task.sides)), None)
    return page(
        request,
        "army",
        vantage,
        card=army_card(vantage, army),
        army=army,
        realm=world.realms[realm],
        units=[(unit, rules.tiers.get(unit.tier), rules.terms.get(unit.terms)) for unit in army.units],
        fight=fight,
        at_ease=vantage.commands(realm) and not (fight or army.lost),
        at_home=army.at in armies.muster_places(rules, vantage.land, world, realm),
        neighbours=[each for each in world.armies_of(realm) if each.at == army.at and each is not army],
        items=[item for unit in army.units for item in unit.items],
    )


def _rearrange(request: CampaignRequest, realm: str, army: Army) -> HttpResponse:
    sent, id = Sent(request), army.id
    unit, into = sent.text("unit"), sent.text("into")
    home = reverse("realm", args=[request.campaign.slug, realm])

    def doing(deed: Deed, onward: Callable[[], str | None] = lambda: None) -> Callable[[Operation], str | None]:
        def done(operation: Operation) -> str | None:
            tell(request, realm, command(operation, realm, deed, [id]))
            return onward()

        return done

    taps = {
        "garrison": doing(lambda game: armies.set_garrison(game, realm, id, sent.on())),
        "rename": doing(lambda game: armies.rename(game, realm, id, sent.text("name"))),
        "enlarge": doing(lambda game: armies.enlarge(game, realm, id, unit, sent.number("models"))),
        "hand": doing(lambda game: armies.hand_item(game, realm, id, sent.text("item"), unit)),
        "merge": doing(lambda game: armies.merge(game, realm, id, into), lambda: _url(request, realm, into)),
        "dismiss": doing(lambda game: armies.dismiss(game, realm, id, unit), lambda: None if army.units[1:] else home),
    }
    return tap(request, taps, _url(request, realm, id))


@on_a_map
@behind_its_lines
@players_only
@require_http_methods(FORM_METHODS)
def split(request: CampaignRequest, vantage: Vantage, id: str) -> HttpResponse:
    realm, army = vantage.realm, _own(vantage, id)
    if army is None:
        return gone(request, vantage, id)
    form = NumbersForm(posted(request), army.standing)
    form.fields["name"] = army_name(vantage, "The new army's name")

    def divide(game: Game) -> list[Report]:
        return armies.split(game, realm, id, form.numbers, form.cleaned_data["name"])

    def save(operation: Operation) -> str:
        tell(request, realm, command(operation, realm, divide, [id]))
        return reverse("realm", args=[request.campaign.slug, realm])

    return submit(request, form, save) or page(request, "split", vantage, form=form, army=army)


@on_a_map
@behind_its_lines
@players_only
@require_http_methods(FORM_METHODS)
def correct(request: CampaignRequest, vantage: Vantage, id: str) -> HttpResponse:
    if not (request.member.organises and vantage.sees_all):
        raise PermissionDenied(BLIND if request.member.organises else "Only an organiser can open that page.")
    realm, army = vantage.realm, _own(vantage, id)
    if army is None:
        return gone(request, vantage, id)
    form = NumbersForm(posted(request), army.units, lambda unit: MOST_MODELS)
    form.initial = {f"unit-{unit.id}": unit.models for unit in army.units}
    form.fields["at"] = forms.CharField(label="Its hex", max_length=10, initial=str(army.at), help_text="Column, row.")
    form.fields["reason"] = forms.CharField(max_length=LONGEST_REASON, help_text="Its player will see this.")

    def mend(game: Game) -> list[Report]:
        try:
            at = Hex.parse(form.cleaned_data["at"])
        except ValueError as error:
            raise Refused(str(error)) from None
        return armies.correct_army(game, id, at, form.numbers)

    def save(operation: Operation) -> str:
        umpiring.correct(operation, realm, mend, form.cleaned_data["reason"], [id])
        return reverse("realm", args=[request.campaign.slug, realm])

    return submit(request, form, save) or page(request, "correct", vantage, form=form, army=army)
