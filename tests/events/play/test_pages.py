"""The forms, as a browser without JavaScript sends them."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.leagues.acting import acting
from campaign.leagues.log import readable_by
from campaign.leagues.members.operations import change_role, keep_seat
from campaign.leagues.operations.campaigns import change_settings
from events.operations.commanding import command
from events.presenters import surveying
from events.rules.random_events import stashes
from events.rules.scene import action
from events.rules.tasks import Outcome, report_fight
from events.terrain.drawing.shapes import centre
from events.terrain.hexes import Hex
from tests.factories import CampaignFactory, OrganiserFactory
from tests.support.club import browser_of
from tests.support.theatre import RED_CITY, TOWN, plains
from tests.support.war_episodes import FOG, HORDE, RATS, REINFORCEMENTS, SKIRMISH, STORM


def task_of(war, realm):
    [task] = [task for task in war.world.tasks.values() if realm in task.realms and task.kind != "held"]
    assert war.get(war.players[realm], "task", realm, task.id).status_code == 200
    return task


def test_founding_needs_a_name_a_banner_and_a_starting_place_of_its_own(war):
    cy, arms = war.join("cy"), {"colour": "green", "charge": "star"}
    assert "realm called Red already" in war.post(cy, "new-realm", name="red", **arms).text
    assert "has the colour Crimson" in war.post(cy, "new-realm", name="Green", colour="crimson", charge="star").text
    war.post(war.ann, "new-realm", name="Again", **arms)
    assert war.ann.entrants.count() == 1
    page = war.post(cy, "new-realm", name="<b>Green</b>", **arms).text
    assert "&lt;b&gt;Green" in page and "<b>Green" not in page and "Gelbheim" in page
    page = war.post(war.join("di"), "new-realm", name="Late", colour="gold", charge="crown").text
    assert "no starting place left" in page and len(war.world.realms) == 3


def test_an_organiser_founds_and_plays_for_someone_with_no_account(war):
    with acting(war.organiser) as operation:
        seat = keep_seat(operation, "Aunt Agna")
    war.post(war.organiser, "new-realm", name="Green", colour="green", charge="star", player=seat.uuid)
    realm = str(seat.entrants.get().uuid)
    war.post(war.organiser, "give-orders", realm, do="ready-made")
    world = war.world
    assert len(world.armies_of(realm)) == 3 and world.realms[realm].points < 50
    assert {army.at for army in world.armies_of(realm)} == {Hex(11, 10), Hex(11, 8)}


def test_an_army_of_picked_and_typed_units_is_paid_for(war):
    units = {"halberdiers:models": 20, "halberdiers:units": 2, "halberdiers:extras": ["standard"]}
    units |= {"captain:models": 1, "captain:items": ["sword-of-might"], "own0-name": "Gyrocopter", "own0-models": 1}
    page = war.post(war.ann, "raise-army", war.red, name="Host", at=RED_CITY, **units)
    assert "needs a name, models and points" in page.text and 'value="Gyrocopter"' in page.text
    page = war.post(war.ann, "raise-army", war.red, name="Host", at=RED_CITY, **units, **{"own0-cost": 2900})
    assert "That costs 3,230 points, and Red has 3,000." in page.text
    war.post(war.ann, "raise-army", war.red, name="Host", at=RED_CITY, **units, **{"own0-cost": 140})
    # Twice 20 at 6 with a standard at 10, a captain at 50 with a sword at 20, and 140.
    assert war.named("Host").points == 470 and war.world.realms[war.red].points == 2530


def test_an_army_splits_merges_grows_and_garrisons(war):
    host = war.army(war.red, "Host", 30)
    unit = war.named("Host").units[0].id
    war.post(war.ann, "split-army", war.red, host, name="Picket", **{f"unit-{unit}": 10})
    assert (war.named("Host").strength, war.named("Picket").strength) == (20, 10)
    picket = war.named("Picket").id
    war.post(war.ann, "army", war.red, picket, do="merge", into=host)
    assert "no longer on the map" in war.get(war.ann, "army", war.red, picket).text
    war.post(war.ann, "army", war.red, host, do="enlarge", unit=unit, models=5)
    war.post(war.ann, "recruit", war.red, host, **{"knights:models": 5})
    page = war.post(war.ann, "army", war.red, host, do="garrison", on="yes")
    assert "Take the field" in page.text and [each.models for each in war.named("Host").units] == [35, 5]
    assert war.world.realms[war.red].points == 3000 - 35 * 6 - 5 * 23 and war.verifies()


def test_an_order_shows_its_path_and_cost_and_can_be_changed(war):
    host = war.army(war.red, "Host")
    war.advance()
    assert "Tap where <b>Host</b> should go" in war.get(war.ann, "map", at=RED_CITY).text
    assert "costs 1 of 4 a turn" in war.get(war.ann, "map", army=host, at="3,7").text
    assert "costs 6 of 4 a turn, so 2 turns" in war.get(war.ann, "map", army=host, at="9,5").text
    assert "Marches to 9,5" in war.post(war.ann, "give-orders", war.red, do="march", army=host, at="9,5").text
    page = war.post(war.ann, "give-orders", war.red, do="hold", army=host, back="//elsewhere.example/")
    assert page.redirect_chain == [(war.url("map"), 302)] and not war.named("Host").route


def test_a_neutral_town_is_investigated_asked_opened_and_besieged(war):
    host = war.army(war.red, "Host", at=Hex(3, 7))
    war.advance()
    assert "gates are shut" in war.post(war.ann, "give-orders", war.red, do="march", army=host, at=TOWN).text
    war.post(war.ann, "give-orders", war.red, do="investigate", at=TOWN)
    assert "points on guard" in war.get(war.ann, "map", at=TOWN).text
    assert "points on guard" not in war.get(war.bob, "map", at=TOWN).text
    assert "asks to pass" in war.post(war.ann, "give-orders", war.red, do="ask", at=TOWN).text
    war.post(war.organiser, "turn-desk", do="permit", realm=war.red, at=TOWN)
    assert "You may pass through" in war.get(war.ann, "map", at=TOWN).text
    war.post(war.ann, "give-orders", war.red, do="attack", army=host, at=TOWN)
    war.advance()
    siege = task_of(war, war.red)
    page = war.get(war.ann, "task", war.red, siege.id).text
    assert "ramparts on 5+" in page and "Free Company" in page
    assert "Red takes Mitteldorf" in war.post(war.ann, "task", war.red, siege.id, winner=1).text
    assert war.ann.entrants.get().rating == 6


def test_each_player_brings_a_share_of_the_horde(war):
    war.advance(HORDE, face=1)
    share = task_of(war, war.red)
    assert "your share is 100" in war.post(war.ann, "task", war.red, share.id, **{"goblins:models": 51}).text
    war.post(war.ann, "task", war.red, share.id, **{"goblins:models": 50})
    assert "waiting for a task" in war.get(war.organiser, "turn-desk").text
    war.post(war.bob, "task", war.blue, task_of(war, war.blue).id, do="roll")
    [horde] = war.advance().armies.values()
    assert horde.points > 100 and horde.name in war.get(war.organiser, "map").text


def test_reinforcements_replace_the_dead_or_make_a_new_army(war):
    war.army(war.red, "Host", 15)
    war.army(war.blue, "Guard", 30)
    war.advance(RATS)
    rats, unit = task_of(war, war.red), war.named("Host").units[0].id
    with acting(war.ann) as operation:
        outcome = Outcome(0, {unit: 4})
        command(operation, war.red, lambda scene: report_fight(scene, war.red, rats.id, outcome), die=lambda sides: 1)
    war.advance()
    war.advance(REINFORCEMENTS, face=1)
    url = war.url("task", war.red, task_of(war, war.red).id) + "?replace"
    assert "4 models at 6 points" in war.client(war.ann).get(url).text
    war.client(war.ann).post(url, {"key": "k", f"unit-{unit}": 4})
    assert war.named("Replacements").strength == 4 and task_of(war, war.red).points == 200 - 24
    fresh = {"name": "Levy", "captain:models": 1, "spearmen:models": 25}
    war.post(war.bob, "task", war.blue, task_of(war, war.blue).id, **fresh)
    assert war.named("Levy").points == 200


def test_what_a_stash_holds_is_claimed(war):
    host = war.army(war.red, "Host", 20)
    unit = war.named("Host").units[0].id

    def find(stash, *more):
        war.do(war.red, action(lambda scene, realm: stash(scene, scene.army(realm, host), *more)))
        return task_of(war, war.red).id

    war.post(war.ann, "task", war.red, find(stashes.equipment, 4, 30), unit=unit, what="shields", points=1)
    item = find(stashes.uncommon_item)
    war.post(war.ann, "task", war.red, item, do="reroll")
    war.post(war.ann, "task", war.red, item, name="Runefang", unit=unit)
    assert (war.named("Host").points, war.named("Host").units[0].items) == (140, ["Runefang"])


def test_bones_to_pick_follows_a_battle(war):
    host = war.army(war.red, "Red Host", at=Hex(6, 5))
    war.army(war.blue, "Blue Host", at=Hex(7, 5))
    war.advance(SKIRMISH)
    war.order(war.red, host, Hex(7, 5))
    war.advance()
    fallen = f"unit-{war.named('Blue Host').units[0].id}"
    war.post(war.ann, "task", war.red, task_of(war, war.red).id, winner=1, **{fallen: 10})
    bones = task_of(war, war.blue)
    war.post(war.bob, "task", war.blue, bones.id, **{fallen: 10})
    assert bones.kind == "aftermath" and war.named("Blue Host").units[0].living == 20 and not war.world.tasks


def test_a_correction_is_told_in_full_only_to_its_realm(war):
    host = war.army(war.red, "Host")
    assert war.get(war.ann, "correct-army", war.red, host).status_code == 403
    war.post(war.organiser, "correct-army", war.red, host, at="5,9", reason="It took the ferry")
    assert war.named("Host").at == Hex(5, 9) and "It took the ferry" in readable_by(war.ann).latest("number").payload
    said = readable_by(war.bob).latest("number")
    assert said.flagged and said.sentence == "The organiser makes a correction to Red" and "ferry" not in said.payload


def test_a_campaign_with_no_map_says_what_comes_next_and_another_game_has_none(war):
    for setting, status in (("map-campaign", 200), ("mordheim", 404)):
        slug = CampaignFactory(user=war.ann.user, name=setting, setting=setting).slug
        for path in ("map/", "map/desk/", "realms/new/"):
            page = browser_of(war.ann.user).get(f"/campaigns/{slug}/{path}")
            assert page.status_code == status and ("Make the map" in page.text) == (status == 200)


def test_the_map_takes_the_same_queries_for_one_army_and_for_many(war):
    def queries():
        with CaptureQueriesContext(connection) as made:
            war.get(war.ann, "map")
        return len(made)

    war.army(war.red, "Host")
    queries()
    few = queries()
    for number in range(6):
        war.army(war.red, f"Levy {number}", 10)
    assert queries() == few


def test_a_campaign_of_table_dice_is_told_that_the_app_rolls_the_maps(war):
    def told():
        pages = war.get(war.ann, "map"), war.get(war.organiser, "turn-desk")
        return ["the app rolls all of the map's dice" in page.text for page in pages]

    assert told() == [False, False]
    with acting(war.organiser) as operation:
        change_settings(operation, dice="table")
    assert told() == [True, True]


def test_how_weather_halves_movement_is_shown_as_our_ruling(war):
    for result in (STORM, FOG):
        war.advance(result)
        event = readable_by(war.ann).filter(kind="turn").latest("number")
        assert "doubling the cost of each step" in war.get(war.ann, "entry", event.number).text
        war.advance()


def test_an_organiser_who_plays_rolls_an_absent_players_share_without_seeing_it(war):
    with acting(war.organiser) as operation:
        change_role(operation, war.ann, "organiser")
    war.advance(HORDE, face=3)
    war.post(war.ann, "task", war.red, task_of(war, war.red).id, **{"goblins:models": 50})
    assert "choose the missing shares" in war.get(war.ann, "turn-desk").text
    assert "Resolve the orders" in war.post(war.ann, "turn-desk", do="shares").text
    [horde] = war.world.armies.values()
    assert horde.points > 100 and war.verifies()
    shares = [entry.audience for entry in readable_by(war.ann) if entry.sentence.startswith("Your share")]
    assert list(map(str, shares)) == [war.red]
    assert "has been chosen" in war.post(war.ann, "turn-desk", do="shares").text


def test_an_event_that_falls_on_a_closed_hex_is_marked_where_it_ends_up(war):
    world = war.advance(HORDE, at=TOWN)
    [horde] = world.armies.values()
    assert world.event_at == horde.at != TOWN
    assert "Mitteldorf (4,7) is closed to armies" in war.get(war.ann, "turn-report", 1).text


def test_the_map_opens_on_a_new_realm_and_forgets_where_it_was_before(war):
    cy = war.join("cy")
    before = war.get(cy, "map").text
    war.found(cy, "Green", "green", "star")
    after = war.get(cy, "map")
    assert after.context["chart"].focus() == centre(Hex(11, 10))
    assert len({re.search('data-memory="(.*?)"', text)[1] for text in (before, after.text)}) == 2


def test_a_map_with_no_realm_asks_for_players(db):
    organiser = OrganiserFactory(user__username="olga", name="Empty", setting="map-campaign")
    with acting(organiser) as operation:
        surveying.replace_land(operation, plains(), "made a map")
    page = browser_of(organiser.user).get("/campaigns/empty/map/").text
    assert "Invite your players" in page and "Run the turn" not in page and "Seen by" not in page
