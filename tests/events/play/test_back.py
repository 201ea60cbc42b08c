"""A player takes back what they entered on the map."""

import re
from html import unescape

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.log import readable_by
from campaign.leagues.models import Battle
from campaign.leagues.season.operations.results import confirm
from events.store import stored_pieces
from events.terrain.hexes import Hex
from tests.support.theatre import RED_CITY, TOWN
from tests.support.war_episodes import storm_the_city, table


def back_on(page):
    found = re.search(r'action="([^"]*/back/[^"]*)"', page.text)
    return found and unescape(found[1])


def take_back(war, url, member=None, key="back"):
    return war.client(member or war.ann).post(url, {"key": key}, follow=True)


DEEDS = {
    "raise": lambda war, host, unit: ("raise-army", [], {"name": "Levy", "at": RED_CITY, "archers:models": 10}),
    "recruit": lambda war, host, unit: ("recruit", [host], {"archers:models": 10}),
    "split": lambda war, host, unit: ("split-army", [host], {"name": "Half", f"unit-{unit}": 15}),
    "merge": lambda war, host, unit: ("army", [host], {"do": "merge", "into": war.named("Reserve").id}),
    "dismiss": lambda war, host, unit: ("army", [host], {"do": "dismiss", "unit": unit}),
    "enlarge": lambda war, host, unit: ("army", [host], {"do": "enlarge", "unit": unit, "models": 5}),
    "garrison": lambda war, host, unit: ("army", [host], {"do": "garrison", "on": "yes"}),
    "march": lambda war, host, unit: ("give-orders", [], {"do": "march", "army": host, "at": "5,5"}),
}


@pytest.mark.parametrize("deed", DEEDS)
def test_what_a_player_enters_has_a_back_whatever_rivals_order_meanwhile(war, deed):
    host, _, rival = war.army(war.red, "Host"), war.army(war.red, "Reserve"), war.army(war.blue, "Guard")
    before = war.advance()
    name, about, fields = DEEDS[deed](war, host, war.named("Host").units[0].id)
    url = back_on(war.post(war.ann, name, war.red, *about, **fields))
    assert war.world != before
    war.order(war.blue, rival, Hex(9, 5))
    page = take_back(war, url)
    assert "Taken back: " in page.text and page.status_code == 200 and war.verifies()
    before.armies[rival] = war.named("Guard")
    assert war.world == before and war.named("Guard").route[-1] == (9, 5)
    said = readable_by(war.bob).latest("number")
    assert said.sentence == "Red takes back its last action" and "Host" not in said.payload and host not in said.payload


def test_the_realms_page_goes_back_one_action_at_a_time_for_its_player_alone(war):
    war.army(war.red, "Host")
    war.army(war.red, "Reserve")
    url = back_on(war.get(war.ann, "realm", war.red))
    assert not back_on(war.get(war.bob, "realm", war.red)) and take_back(war, url, war.bob).status_code == 403
    assert "not yours" in take_back(war, url, war.organiser).text
    take_back(war, url)
    assert "taken back already" in take_back(war, url, key="again").text and len(war.world.armies) == 1
    take_back(war, back_on(war.get(war.ann, "realm", war.red)), key="further")
    assert war.world.realms[war.red].points == 3000 and not back_on(war.get(war.ann, "realm", war.red))


def test_an_order_stands_once_the_armies_have_marched(war):
    host = war.army(war.red, "Host")
    war.advance()
    url = back_on(war.post(war.ann, "give-orders", war.red, do="march", army=host, at="5,5"))
    war.advance()
    assert "too late" in take_back(war, url).text and war.named("Host").at == (5, 5)


def test_what_the_app_rolled_for_has_no_back(war):
    war.army(war.red, "Host", at=Hex(3, 7))
    war.advance()
    assert not back_on(war.post(war.ann, "give-orders", war.red, do="investigate", at=TOWN))
    last = readable_by(war.ann).filter(audience=war.red).latest("number")
    url = f"{war.url('realm-back', war.red, last.action)}?hash={last.hash[:12]}"
    assert "its dice stand" in take_back(war, url).text


def test_a_result_with_no_dice_goes_back_with_its_conquest_until_it_is_confirmed(war):
    task = storm_the_city(war)
    before = stored_pieces(war.campaign)
    page = take_back(war, back_on(war.post(war.ann, "task", war.red, task.id, winner=1)))
    assert stored_pieces(war.campaign) == before and page.request["PATH_INFO"] == war.url("task", war.red, task.id)
    assert table(war) == {"Red": (4, 4, "0–0–0"), "Blue": (4, 4, "0–0–0")} and war.verifies()
    url = back_on(war.post(war.ann, "task", war.red, task.id, winner=1))
    with acting(war.bob) as operation:
        confirm(operation, Battle.objects.get().sides.get(entrant__player=war.bob))
    assert "too late" in take_back(war, url, key="again").text and table(war)["Red"] == (7, 7, "1–0–0")
