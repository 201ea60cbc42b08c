"""A wrong result is disputed, and put right in its own turn or a later one."""

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.log import readable_by
from campaign.leagues.members.operations import change_role
from campaign.leagues.models import Battle
from campaign.leagues.season.operations.results import dispute
from campaign.ledger.models import Entry
from events.operations.results import action_of
from events.presenters import surveying
from events.rules.forces import armies
from events.store import load_land, stored_pieces
from events.terrain.hexes import Hex
from tests.support.open_form import OpenForm
from tests.support.theatre import BLUE_CITY, TOWN
from tests.support.war_episodes import ATTACKER, DEFENDER, count, enter, storm_the_city, table, undo, wrongly_won

FIELD = Hex(7, 5)


def ruling(war, action, member=None):
    return OpenForm(war.client(member or war.organiser), war.url("put-right", action), "winner")


def put_right(war, action, winner, member=None):
    page = ruling(war, action, member).send({"winner": winner, "reason": "Entered backwards"})
    assert page.redirect_chain and war.verifies()
    return page


def object_to(war):
    with acting(war.bob) as operation:
        dispute(operation, Battle.objects.get().sides.get(entrant__player=war.bob), "We won")


def end_turn(war):
    return war.post(war.organiser, "turn-desk", do="advance", event=36)


def test_the_turn_cannot_end_until_a_dispute_is_settled(war):
    action = wrongly_won(war)
    object_to(war)
    desk = war.get(war.organiser, "turn-desk").text
    assert "“Red beat Blue” is disputed" in desk and "End the turn" not in desk
    assert "Settle it first" in end_turn(war).text and war.world.turn == 1
    assert war.url("put-right", action) in war.get(war.organiser, "map-battle", Battle.objects.get().uuid).text
    before = stored_pieces(war.campaign)
    put_right(war, action, "stands")
    assert stored_pieces(war.campaign) == before and "Turn 2 begins" in end_turn(war).text


@pytest.mark.parametrize(("steps", "hurt"), [(0, 2), (1, 2), (2, 2), (3, 0)])
def test_the_same_dice_are_counted_for_the_right_winner_in_any_later_step(war, steps, hurt):
    action = wrongly_won(war)
    for _ in range(steps):
        war.advance()
    fled_to = war.named("Blue Host").at
    assert (count(war, "Red Host"), count(war, "Blue Host")) == ((29, hurt, 1), (28, hurt, 2))
    put_right(war, action, DEFENDER)
    assert (count(war, "Red Host"), count(war, "Blue Host")) == ((28, hurt, 2), (29, hurt, 1))
    assert (war.named("Red Host").at, war.named("Blue Host").at) == ((6, 5), FIELD if steps < 2 else fled_to)
    assert table(war) == {"Red": (4, 4, "0–0–1"), "Blue": (4, 4, "1–0–0")} and not war.world.tasks


def test_a_result_can_be_put_right_twice(war):
    action = wrongly_won(war)
    war.advance()
    before = war.world
    put_right(war, action, "draw")
    assert count(war, "Red Host") == count(war, "Blue Host") == (28, 2, 2) and table(war)["Red"][2] == "0–1–0"
    put_right(war, action, ATTACKER)
    assert war.world == before and table(war)["Red"][2] == "1–0–0"


def test_putting_right_can_be_undone(war):
    action = wrongly_won(war)
    war.advance()
    before = stored_pieces(war.campaign)
    put_right(war, action, DEFENDER)
    undo(war, "undo-entry", Entry.objects.get(kind="settlement").number)
    assert stored_pieces(war.campaign) == before and table(war)["Red"][2] == "1–0–0" and war.verifies()
    assert "as it stands: <b>Victory for Red" in war.get(war.organiser, "put-right", action).text


def test_a_city_that_was_wrongly_taken_goes_back_as_the_preview_says(war):
    action = enter(war, storm_the_city(war), ATTACKER)
    war.advance()
    assert table(war)["Red"][:2] == (7, 7)
    assert "Blue has 4 towards victory, not 1." in war.get(war.organiser, "put-right", action).text
    put_right(war, action, DEFENDER)
    assert table(war) == {"Red": (4, 4, "0–0–1"), "Blue": (4, 4, "1–0–0")}
    war.advance()
    assert surveying.owners(war.campaign)[BLUE_CITY] == war.blue and not war.world.tasks


def test_an_army_that_was_wrongly_destroyed_comes_back(war):
    task, land = war.meet(), load_land(war.campaign)
    land.terrain |= dict.fromkeys(FIELD.around(), "water")
    with acting(war.organiser) as operation:
        surveying.change_land(operation, land, "flooded the field")
    action = enter(war, task, ATTACKER)
    war.advance()
    assert not war.world.armies_of(war.blue)
    put_right(war, action, "draw")
    assert (war.named("Blue Host").at, count(war, "Blue Host")) == (FIELD, (30, 0, 0))


def test_a_siege_of_a_neutral_town_is_put_right_from_the_turns_report(war):
    host = war.army(war.red, "Red Host", at=Hex(3, 7))
    war.advance()
    war.order(war.red, host, TOWN, attack=True)
    [siege] = war.advance().tasks.values()
    action = enter(war, siege, DEFENDER)
    war.advance()
    links = [war.url("put-right", action) in war.get(who, "turn-report", 1).text for who in (war.organiser, war.ann)]
    assert links == [True, False]
    put_right(war, action, ATTACKER)
    assert (table(war)["Red"][1], war.named("Red Host").at) == (6, TOWN)


def test_a_unit_that_has_merged_since_is_still_put_right(war):
    action = wrongly_won(war)
    war.advance()
    war.do(war.red, armies.merge, war.named("Red Host").id, war.army(war.red, "Reserve", 10, at=FIELD))
    put_right(war, action, DEFENDER)
    assert [unit.living for unit in war.named("Reserve").units] == [10, 28]


def test_a_ruling_from_an_old_page_is_refused(war):
    action = wrongly_won(war)
    old = ruling(war, action)
    put_right(war, action, DEFENDER)
    assert "changed after you opened the page" in old.send({"winner": "draw", "reason": "Or so"}).text
    assert table(war)["Blue"][2] == "1–0–0" and old["reason"] == "Or so"


def test_an_organiser_with_a_third_realm_settles_a_dispute_and_learns_nothing(war):
    cy = war.join("cy")
    war.found(cy, "Green", "green", "star")
    with acting(war.organiser) as operation:
        change_role(operation, cy, "organiser")
    action = wrongly_won(war)
    assert {war.get(cy, "put-right", number).status_code for number in (action, action - 1, 1)} == {403}
    object_to(war)
    seen = war.get(cy, "put-right", action).text + put_right(war, action, DEFENDER, cy).text
    seen += "".join(entry.payload for entry in readable_by(cy))
    assert "Blue beat Red" in seen and not [each for each in ("Host", "Halberdiers", "7,5", "6,5") if each in seen]


def test_each_side_is_told_of_its_own_army_alone(war):
    action = wrongly_won(war)
    war.advance()
    before = Entry.objects.count()
    put_right(war, action, DEFENDER)
    for member, own, other in ((war.ann, "Red Host", "Blue Host"), (war.bob, "Blue Host", "Red Host")):
        told = "".join(entry.payload for entry in readable_by(member).filter(number__gt=before))
        assert f"{own} is at" in told and other not in told


def test_a_second_report_leads_to_the_battle(war):
    task = war.meet()
    action = enter(war, task, ATTACKER)
    battle = Battle.objects.get()
    assert war.url("map-battle", battle.uuid) in war.post(war.bob, "task", war.blue, task.id, winner=DEFENDER).text
    assert action_of(battle) == action


def test_the_rating_chart_goes_on_after_the_last_battle(war):
    enter(war, war.meet(), ATTACKER)
    for _ in range(3):
        war.advance()
    with acting(war.organiser) as operation:
        surveying.set_owner(operation, TOWN, war.blue)
    curves = war.get(war.ann, "standings").context["chart"].curves
    assert {curve.name: curve.ratings for curve in curves} == {"Red": [4, 4, 4, 4], "Blue": [4, 4, 4, 6]}
