from random import Random

import pytest

from campaign.leagues.acting import acting
from campaign.ledger.verifying import verify_chain
from events.operations import umpiring
from events.operations.commanding import command
from events.operations.dispatches import publish
from events.operations.oversight import set_oversight
from events.presenters import surveying
from events.simulation import players
from events.store import OpenMap, load_world
from events.terrain.hexes import Direction, Hex
from events.terrain.land import Site, exits
from tests.events.terrain.survey import Survey, flat_land
from tests.factories import CampaignFactory
from tests.support.club import browser_of
from tests.support.open_form import OpenForm

CHOICES = {"seed": "reik", "columns": "12", "rows": "10", "realms": "3"}


@pytest.fixture
def survey(db):
    return Survey(flat_land())


def muster(survey):
    for member, realm in ((survey.olga, survey.north), (survey.pieter, survey.south)):
        with acting(member) as operation:
            command(operation, realm, lambda scene, realm=realm: players.muster(scene, realm, Random(1)))


def put_army(survey, realm, at):
    with acting(survey.olga) as operation:
        opened = OpenMap(operation)
        opened.world.armies_of(realm)[0].at = at
        publish(opened, [])


def test_a_preview_changes_nothing_and_is_what_is_kept(db):
    survey = Survey()
    assert survey.client.get(survey.url("paint-land")).url == survey.url("generate-land")
    previewed = survey.client.get(survey.url("generate-land"), CHOICES).context["chart"].picture.land
    assert survey.land is None
    survey.post("generate-land", **CHOICES)
    assert survey.land == previewed
    assert (previewed.grid, len(previewed.starts)) == ((12, 10), 3)
    assert ["“reik”" in entry.sentence for entry in survey.entries if entry.kind == "new-land"] == [True]


def test_the_first_preview_is_the_default_size_and_another_has_a_new_seed(db):
    survey = Survey()
    assert survey.client.get(survey.url("generate-land")).context["chart"].grid == (22, 17)
    form = survey.client.get(survey.url("generate-land"), CHOICES | {"another": "1"}).context["form"]
    assert (form.data["seed"] != "reik", form.data["columns"]) == (True, "12")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"columns": "61"}, "less than or equal to 60"),
        ({"rows": "many"}, "whole number"),
        ({"realms": "12"}, "has room for 4 realms"),
        ({"seed": ""}, "required"),
    ],
)
def test_bad_choices_are_explained_and_kept(survey, change, reason):
    response = survey.post("generate-land", **CHOICES | change)
    assert reason in response.text
    assert response.context["form"].data == {"key": response.context["form"].data["key"]} | CHOICES | change
    assert survey.land == flat_land()


def test_realms_move_to_a_new_map_until_play_begins(survey):
    muster(survey)
    survey.post("generate-land", **CHOICES)
    first, second, _ = survey.land.starts
    assert surveying.owners(survey.campaign) == dict.fromkeys(first, survey.north) | dict.fromkeys(second, survey.south)
    with acting(survey.olga) as operation:
        umpiring.advance(operation, event=66)
    kept = survey.land
    assert "Play has begun" in survey.post("generate-land", **CHOICES | {"seed": "other"}).text
    assert survey.land == kept


def test_a_stroke_is_one_small_entry_even_on_the_largest_map(db):
    survey = Survey(flat_land(60, 60))
    before = len(survey.entries)
    assert not survey.stroke("terrain:forest", " ".join(f"30,{row}" for row in range(20, 30)))
    (entry,) = survey.entries[before:]
    assert entry.sentence == "The organiser painted forest on 10 hexes from 30,20 to 30,29"
    assert len(entry.payload) < 1000
    assert list(survey.land.terrain.values()).count("forest") == 10


def test_a_stroke_that_changes_nothing_is_not_logged(survey):
    before = survey.entries
    assert not survey.stroke("terrain:plain", "9,9")
    assert survey.entries == before


def test_refused_strokes_say_why_and_change_nothing(survey):
    before = survey.entries
    for brush, hexes, reason in [
        ("terrain:water", "3,2 3,3", "Nordheim stands at 3,3"),
        ("terrain:lava", "9,9", "no such brush"),
        ("road", "22,17 23,17", "23,17 is off the map"),
        ("road", "here", "is not a hex"),
        ("road", "1,1 " * 1001, "1,000 hexes at most"),
        ("remove:place", "5,3", "A realm starts at Nordheim"),
        ("owner:nobody-at-all", "19,3", "no longer in the campaign"),
        (f"owner:{survey.south}", "9,9", "nothing at 9,9 that a realm can hold"),
    ]:
        assert reason in survey.stroke(brush, hexes)
    assert "40 characters" in survey.stroke("town", "9,9", name="x" * 41)
    assert (survey.entries, survey.land) == (before, flat_land())


def test_owners_are_painted_and_go_with_their_place(survey):
    survey.stroke("town", "9,9", name="  Bad \n Ems ")
    survey.stroke(f"owner:{survey.south}", "9,8 9,9")
    assert (survey.land.sites[9, 9].name, surveying.owners(survey.campaign)[9, 9]) == ("Bad Ems", survey.south)
    survey.stroke("remove:place", "9,9")
    assert (9, 9) not in surveying.owners(survey.campaign)
    assert verify_chain(survey.entries[0].chain) is None


def test_only_an_army_that_the_organiser_can_see_stops_a_flood(survey):
    muster(survey)
    put_army(survey, survey.north, Hex(4, 5))
    put_army(survey, survey.south, Hex(15, 12))
    assert "An army stands at 4,5" in survey.stroke("terrain:water", "4,5")
    assert "An army stands at 4,5" in survey.stroke("river", "4,4 4,5")

    hidden, before = load_world(survey.campaign).armies_of(survey.south)[0], len(survey.entries)
    assert survey.stroke("terrain:water", "15,12") == survey.stroke("terrain:water", "10,12") == ""
    assert [entry.kind for entry in survey.entries[before:]] == ["land", "land"]
    page = survey.client.get(survey.url("paint-land"), {"at": "15,12"})
    assert hidden.id not in page.text
    assert 'data-at="15,12"' not in page.text

    survey.stroke("terrain:plain", "15,12")
    with acting(survey.olga) as operation:
        set_oversight(operation, True)
    assert "An army stands at 15,12" in survey.stroke("terrain:water", "15,12")


def test_strokes_are_undone_newest_first_and_no_further(survey):
    survey.stroke("terrain:hills", "9,9")
    survey.stroke("road", "9,9 9,10")
    first, second = survey.entries[-2:]
    assert "More has happened" in survey.post("undo-stroke", entry=first.number).text
    assert survey.post("undo-stroke", entry=second.number).context["last"] == first
    assert (survey.land.roads, survey.land.terrain[9, 9]) == ({}, "hills")
    assert survey.post("undo-stroke", entry=first.number).context["last"] is None
    assert survey.land == flat_land()
    assert verify_chain(survey.entries[0].chain) is None


def test_the_form_sets_all_of_one_hex(survey):
    fields = {"terrain": "hills", "kind": "town", "name": "Ulm", "owner": survey.south, "roads": [0, 3], "rivers": [1]}
    survey.post("paint-land", "?at=9,9", **fields)
    land, at = survey.land, Hex(9, 9)
    assert (land.terrain[at], land.sites[at], land.bridges) == ("hills", Site("town", "Ulm"), {at})
    assert land.road_between(Hex(9, 8), at)
    assert exits(land.rivers[Hex(10, 8)]) == [Direction.SOUTH_WEST]
    assert surveying.owners(survey.campaign)[at] == survey.south

    assert "Nothing changed" in survey.post("paint-land", "?at=9,9", **fields, bridge="on").text
    refused = survey.post("paint-land", "?at=9,9", **fields | {"terrain": "water", "name": "Neu Ulm"}, bridge="on")
    assert "Ulm stands at 9,9" in refused.text
    assert 'value="Neu Ulm"' in refused.text
    survey.post("paint-land", "?at=9,9", **fields | {"terrain": "water", "kind": ""}, bridge="on")
    assert (survey.land.terrain[at], at in survey.land.roads, at in survey.land.sites) == ("water", False, False)


def test_a_hex_takes_only_what_was_changed_and_tells_of_a_conflict_once(survey):
    first, second = (OpenForm(survey.client, survey.url("paint-land") + "?at=9,9", "terrain") for _ in range(2))
    survey.stroke("terrain:swamp", "9,9")
    first.send({"kind": "mine", "name": "Deep Delve"})
    assert (survey.land.terrain[9, 9], survey.land.sites[9, 9].name) == ("swamp", "Deep Delve")
    assert "is now “Swamp”" in second.send({"terrain": "forest"}).text and survey.land.terrain[9, 9] == "swamp"
    second.send()
    assert (survey.land.terrain[9, 9], survey.land.sites[9, 9].name) == ("forest", "Deep Delve")


def test_the_map_that_is_kept_is_the_one_that_was_typed(db):
    survey = Survey()
    OpenForm(survey.client, survey.url("generate-land"), "seed").send(CHOICES)
    assert survey.land == survey.client.get(survey.url("generate-land"), CHOICES).context["chart"].picture.land
    assert survey.land.grid == (12, 10)


def test_a_new_map_does_not_replace_painting_that_its_page_never_saw(survey):
    form = OpenForm(survey.client, survey.url("generate-land"), "seed")
    survey.stroke("terrain:swamp", "9,9")
    assert "The present map changed" in form.send(CHOICES).text and survey.land.terrain[9, 9] == "swamp"
    assert form["seed"] == "reik"


def test_players_cannot_paint_and_other_games_have_no_map(survey):
    pieter, stroke = browser_of(survey.pieter.user), {"key": "k", "brush": "road", "hexes": "9,9"}
    assert pieter.get(survey.url("paint-land")).status_code == 403
    assert pieter.post(survey.url("paint-stroke"), stroke).status_code == 403
    survey.campaign = CampaignFactory(user=survey.olga.user, name="Town", setting="mordheim")
    assert survey.client.get(survey.url("generate-land")).status_code == 404
