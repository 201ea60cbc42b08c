"""The taps on the map and on a realm's page."""

from collections.abc import Callable
from random import Random

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest, attempt
from campaign.leagues.acting import Operation
from campaign.web.forms import require_seen
from events.operations.back import go_back
from events.operations.commanding import Deed, command, offer_alliance
from events.presenters import quotes
from events.presenters.viewpoint import Viewpoint
from events.rules import realms
from events.rules.movement import neutrals, routes
from events.rules.scene import MapScene
from events.rules.state import Report, World
from events.simulation import players
from events.store import load_world
from events.views.guards import behind_its_lines, on_a_map
from events.views.taps import Sent, tap, tell, within_campaign


@on_a_map
@behind_its_lines
@require_POST
def give_orders(request: CampaignRequest, viewpoint: Viewpoint) -> HttpResponse:
    realm, sent = viewpoint.realm, Sent(request)
    army, back = sent.text("army"), within_campaign(request, sent.text("back"))

    def require_this_turn(world: World) -> None:
        if sent.text("turn") not in ("", str(world.turn)):
            raise Refused("That was meant for an earlier turn, so nothing was done. This is the map as it is now.")

    def doing(deed: Deed, *about: str) -> Callable[[Operation], None]:
        def checked(scene: MapScene) -> list[Report]:
            require_this_turn(scene.world)
            return deed(scene)

        return lambda operation: tell(request, operation, realm, command(operation, realm, checked, about), back)

    def march(scene: MapScene, attack: bool = False) -> list[Report]:
        scene.only_in("orders")
        own = scene.army(realm, army)
        route = routes.plan_route(scene.rules, scene.land, scene.world, own, sent.hex())
        require_seen(request, quotes.of_march(own, route), "The march")
        return routes.give_order(scene, realm, army, sent.hex(), attack)

    def ready_made(scene: MapScene) -> list[Report]:
        require_seen(request, quotes.of_purse(scene.world, realm), "The purse")
        if not (reports := players.ready_made(scene, realm, Random())):
            raise Refused("There are too few points left for an army.")
        return [Report("army", "Ready-made armies are raised", (realm,), []), *reports]

    def ally(operation: Operation) -> None:
        world, other = load_world(operation.campaign, "realm"), sent.text("other")
        require_this_turn(world)
        if {realm, other} <= world.realms.keys():
            require_seen(request, quotes.of_treaty(world, realm, other), "The alliance")
        tell(request, operation, realm, offer_alliance(operation, realm, other, sent.on()), back)

    taps = {
        "march": doing(march, army),
        "attack": doing(lambda scene: march(scene, attack=True), army),
        "hold": doing(lambda scene: routes.give_order(scene, realm, army, None), army),
        "ready": doing(lambda scene: realms.set_ready(scene, realm, sent.on())),
        "investigate": doing(lambda scene: neutrals.investigate(scene, realm, sent.hex())),
        "ask": doing(lambda scene: neutrals.ask_permission(scene, realm, sent.hex())),
        "ready-made": doing(ready_made),
        "ally": ally,
    }
    return tap(request, taps, back)


@on_a_map
@behind_its_lines
@require_POST
def take_back(request: CampaignRequest, viewpoint: Viewpoint, number: str) -> HttpResponse:
    if int(number) > request.campaign.chain.length:
        raise Http404

    def undo_it(operation: Operation) -> str:
        sentence = go_back(operation, viewpoint.realm, int(number), request.GET.get("hash", ""))
        messages.success(request, f"Taken back: {sentence}")
        return within_campaign(request, request.GET.get("to", ""))

    return attempt(request, undo_it, reverse("realm", args=[request.campaign.slug, viewpoint.realm]))
