"""Nothing that a side has not sighted reaches it, by any address."""

import json
import re
from itertools import product

import pytest
from django.urls import NoReverseMatch, reverse

from campaign.leagues.acting import acting
from campaign.leagues.log import may_see_everything, readable_by
from campaign.leagues.members.operations import change_role, hand_over
from campaign.leagues.operations.campaigns import set_public
from campaign.ledger.models import Entry
from events.models import Piece
from events.operations.commanding import offer_alliance
from events.rules.forces import armies
from events.terrain.hexes import Hex
from tests.support.club import browser_of
from tests.support.theatre import BLUE_CITY
from tests.system.every_url.walker import routes

AMBUSH = 14


@pytest.fixture
def hidden(war):
    """Blue's small army marches far from Red, and in turn 2 is ambushed and has new orders. Red's player organises."""
    war.army(war.red, "Red Host")
    war.shade = war.army(war.blue, "Zyxxar", 7, unit="Qwopmen")
    war.advance()
    war.order(war.blue, war.shade, Hex(13, 8))
    war.advance()
    [war.ambush] = war.advance(AMBUSH, at=Hex(12, 1)).tasks.values()
    war.order(war.blue, war.shade, Hex(14, 11))
    with acting(war.organiser) as operation:
        change_role(operation, war.ann, "organiser")
        set_public(operation, True)
    war.ann.refresh_from_db()
    unit = war.named("Zyxxar").units[0].id
    places = [r"(?<![\d,.])13,8(?![\d.])", r"(?<![\d,.])14,11(?![\d.])"]
    war.telltales = re.compile("|".join(["Zyxxar", "Qwopmen", war.shade, unit, war.ambush.id, *places]))
    return war


def every_address(war):
    """Each URL with every id and number that could be guessed, and the log's filters and the map's queries."""
    slug, numbers = war.campaign.slug, range(1, war.campaign.chain.entries.count() + 1)
    secret = list(Entry.objects.filter(audience__isnull=False).values_list("number", flat=True))
    for name, route in routes():
        if "<slug:slug>" not in route:
            continue
        choices = []
        for kind, argument in re.findall(r"<(\w+):(\w+)>", route)[1:]:
            if kind == "uuid" and not route.startswith("campaigns/<slug:slug>/realms/"):
                choices.append([war.blue, war.shade][: 1 if choices else 2])
            elif kind == "uuid":
                choices.append([war.red, war.blue] + [war.shade, war.ambush.id] * (argument != "realm"))
            elif kind == "int":
                choices.append({"entry": numbers, "undo-entry": [*secret[-3:], numbers[-5]]}.get(name, [1, 2]))
            else:
                choices.append(["csv", "json"])
        for args in product(*choices):
            try:
                yield reverse(name, args=[slug, *args])
            except NoReverseMatch:
                continue
    yield reverse("home")
    for query in (f"about={war.shade}", f"warband={war.blue}", f"person={war.bob.uuid}", "kind=dispatch", "dice=app"):
        yield from (
            f"{url}?{query}" for url in (war.url("log"), war.url("export-log", "json"), war.url("export-log", "csv"))
        )
    for query in (f"as={war.blue}", f"army={war.shade}", f"turn=1&as={war.blue}", f"at={BLUE_CITY}"):
        yield f"{war.url('map')}?{query}"
    yield f"{war.url('turn-report', 1)}?as={war.blue}"


def text_of(response, url=""):
    """Without the ids that the request itself gave, which a page may echo, or the link that every hex has."""
    text = re.sub(r"<noscript>.*?</noscript>", "", response.getvalue().decode(errors="replace"), flags=re.S)
    for id in re.findall(r"[0-9a-f-]{36}", url):
        text = text.replace(id, "")
    return text


@pytest.mark.parametrize("who", ["a rival who organises", "a spectator"])
def test_a_hidden_army_is_in_no_response(hidden, who):
    war = hidden
    client, opened = war.client(war.ann if "rival" in who else war.join("sid", "spectator")), 0
    for url in every_address(war):
        response = client.get(url)
        assert response.status_code < 500 and not war.telltales.search(text_of(response, url)), url
        opened += response.status_code == 200
    assert opened > 50


def test_the_same_search_finds_it_on_its_own_pages_and_not_on_the_public_one(hidden):
    war = hidden
    for name, *args in (["map"], ["log"], ["realm", war.blue], ["turn-report", 2]):
        for member in (war.bob, war.organiser):
            assert war.telltales.search(text_of(war.get(member, name, *args))), name
    assert war.ambush.title in war.get(war.bob, "campaign").text
    assert f"<b>Blue.</b> {war.ambush.title}" not in war.get(war.ann, "finale").text
    assert war.url("task", war.blue, war.ambush.id) not in war.get(war.ann, "campaign").text
    assert not war.telltales.search(text_of(browser_of(None).get(war.url("public-campaign"))))


def test_a_refusal_is_the_same_for_a_rivals_army_as_for_none(hidden):
    def refusal(army):
        page = hidden.post(hidden.ann, "give-orders", hidden.red, do="march", army=army, at="4,4")
        return [str(message) for message in page.context["messages"]]

    assert (
        refusal(hidden.shade) == refusal("0" * 32) == ["You have no such army. It may have merged, or been destroyed."]
    )
    for name in ("army", "task"):
        statuses = {hidden.get(hidden.ann, name, hidden.blue, id).status_code for id in (hidden.shade, hidden.red)}
        assert statuses == {403}


def test_headers_do_not_tell_what_a_secret_is_or_whom_an_event_befell(hidden):
    entries = json.loads(hidden.get(hidden.ann, "export-log", "json").getvalue())["entries"]
    secret = [entry["header"] for entry in entries if entry["header"]["audience"]]
    assert {header["kind"] for header in secret} == {"dispatch"}
    steps = {entry["header"]["action"] for entry in entries if entry["header"]["kind"] == "turn"}
    for action in steps:
        audiences = [header["audience"] for header in secret if header["action"] == action]
        assert audiences.count(hidden.red) == audiences.count(hidden.blue) > 0


def test_an_offer_of_alliance_is_shown_to_the_other_realm_alone(war):
    green = war.found(war.join("cy"), "Green", "green", "star")
    before = war.campaign.chain.entries.count()
    with acting(war.ann) as operation:
        offer_alliance(operation, war.red, war.blue, True)
    assert [str(entry.audience) for entry in Entry.objects.filter(number__gt=before)] == [war.red]
    assert "Offers you an alliance" in war.get(war.bob, "realm", war.blue).text
    assert "Offers you" not in war.get(war.players[green], "realm", war.blue).text


def test_a_sighting_gives_the_place_and_size_only(war):
    war.army(war.red, "Red Host", at=Hex(6, 5))
    war.army(war.blue, "Zyxxar", 150, at=Hex(7, 5))
    war.advance()
    war.advance(face=6)
    page = war.get(war.ann, "map", at="7,5").text
    assert "<b>A large army</b>, sighted in turn 1" in page and "Zyxxar" not in page


def test_an_organiser_who_plays_sees_all_only_by_saying_so_in_the_log(hidden):
    war = hidden
    assert not may_see_everything(war.ann) and may_see_everything(war.organiser)
    for page in (
        war.post(war.ann, "give-orders", war.blue, do="hold", army=war.shade),
        war.post(war.ann, "turn-desk", do="points", realm=war.red, points=500, reason="Because"),
    ):
        assert page.status_code == 403 and "all-seeing view" in page.text
    war.post(war.ann, "turn-desk", do="oversight", on="yes")
    assert "Zyxxar" in war.get(war.ann, "map").text and may_see_everything(war.ann)
    said = readable_by(war.bob).latest("number")
    assert said.sentence == "The organiser who plays Red switches the all-seeing view on" and said.flagged
    war.post(war.ann, "turn-desk", do="oversight", on="no")
    assert "Zyxxar" not in war.get(war.ann, "map").text
    assert "cannot be unseen" in war.get(war.ann, "undo-entry", Entry.objects.latest("number").number).text


def test_handing_a_realm_over_does_not_lift_the_fog(hidden):
    war, deputy = hidden, hidden.join("cy")
    with acting(war.ann) as operation:
        hand_over(operation, war.ann.entrants.get(), deputy)
    assert not may_see_everything(war.ann) and may_see_everything(war.organiser)
    for name in ("map", "log", "turn-desk"):
        assert not war.telltales.search(text_of(war.get(war.ann, name)))
    assert "The all-seeing view is off" in war.get(war.ann, "turn-desk").text
    war.post(war.ann, "turn-desk", do="oversight", on="yes")
    said = readable_by(war.bob).latest("number")
    assert said.sentence == "The organiser who played Red switches the all-seeing view on" and said.flagged
    assert "Zyxxar" in war.get(war.ann, "map").text


def test_an_organiser_who_takes_a_rivals_realm_over_is_flagged(hidden):
    war, blue = hidden, hidden.bob.entrants.get()
    for seat, flagged in ((war.ann, True), (war.bob, False)):
        with acting(war.ann) as operation:
            hand_over(operation, blue, seat)
        assert readable_by(war.bob).latest("number").flagged is flagged


def test_undoing_a_secret_is_announced_without_its_content(hidden):
    war = hidden
    order = Entry.objects.filter(audience=war.blue).latest("number")
    page = war.get(war.organiser, "undo-entry", order.number)
    war.post(war.organiser, "undo-entry", order.number, reason="A slip", previewed=page.context["previewed"])
    said = readable_by(war.ann).latest("number")
    assert said.sentence == f"Undone: secret entry {order.number}" and not war.telltales.search(said.payload)
    assert not war.named("Zyxxar").route and war.verifies()


def test_the_fog_lifts_only_after_the_end(hidden):
    war = hidden
    assert "only once the campaign has ended" in war.post(war.organiser, "turn-desk", do="reveal").text
    war.post(war.organiser, "close-season")
    assert "Zyxxar" not in war.get(war.ann, "map").text
    war.post(war.organiser, "turn-desk", do="reveal")
    assert "Zyxxar" in war.get(war.ann, "map", turn=1).text and may_see_everything(war.ann)


def test_the_ledger_refuses_a_public_entry_that_changes_a_secret_row(war):
    war.army(war.red, "Red Host")
    with pytest.raises(RuntimeError, match="secret row"), acting(war.ann) as operation:
        operation.ledger.delete(Piece.objects.get(kind="army"))
        operation.ledger.log("news", "An army vanishes")
    war.do(war.red, armies.rename, war.named("Red Host").id, "Still here")
