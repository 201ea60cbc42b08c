"""The taps on the map and on a realm's page."""

from collections.abc import Callable
from random import Random

from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaign.engine.errors import Refused
from campaign.leagues.access import CampaignRequest
from campaign.leagues.acting import Operation
from events.commanding import Deed, command, offer_alliance
from events.rules import at_random, neutrals, realms, routes
from events.rules.game import Game
from events.rules.state import Report
from events.vantage import Vantage
from events.views.guards import behind_its_lines, on_a_map
from events.views.taps import Sent, tap, tell


@on_a_map
@behind_its_lines
@require_POST
def give_orders(request: CampaignRequest, vantage: Vantage) -> HttpResponse:
    realm, sent = vantage.realm, Sent(request)
    army, back = sent.text("army"), sent.text("back")
    if not (back.startswith(request.campaign.get_absolute_url()) and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("map", args=[request.campaign.slug])

    def doing(deed: Deed, *about: str) -> Callable[[Operation], None]:
        return lambda operation: tell(request, realm, command(operation, realm, deed, about))

    def this_turn(deed: Deed) -> Deed:
        def checked(game: Game) -> list[Report]:
            if sent.text("turn") not in ("", str(game.world.turn)):
                raise Refused("That was meant for an earlier turn, so nothing was done. This is the map as it is now.")
            return deed(game)

        return checked

    def ready_made(game: Game) -> list[Report]:
        if not (reports := at_random.ready_made(game, realm, Random())):
            raise Refused("There are too few points left for an army.")
        return [Report("army", "Ready-made armies are raised", (realm,), []), *reports]

    taps = {
        "march": doing(this_turn(lambda game: routes.give_order(game, realm, army, sent.hex())), army),
        "attack": doing(this_turn(lambda game: routes.give_order(game, realm, army, sent.hex(), attack=True)), army),
        "hold": doing(this_turn(lambda game: routes.give_order(game, realm, army, None)), army),
        "ready": doing(this_turn(lambda game: realms.set_ready(game, realm, sent.on()))),
        "investigate": doing(lambda game: neutrals.investigate(game, realm, sent.hex())),
        "ask": doing(lambda game: neutrals.ask_permission(game, realm, sent.hex())),
        "ready-made": doing(ready_made),
        "ally": lambda operation: tell(request, realm, offer_alliance(operation, realm, sent.text("other"), sent.on())),
    }
    return tap(request, taps, back)
