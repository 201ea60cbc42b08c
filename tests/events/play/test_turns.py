import pytest

from campaign.devtools.seasons import Trial
from campaign.leagues.acting import acting
from campaign.leagues.models import Battle, Round
from campaign.leagues.season.needs import waiting_for
from campaign.ledger.models import Entry
from events.models import Snapshot
from events.operations import dispatches, umpiring
from events.presenters import surveying
from events.presenters.history import as_it_was
from events.simulation.season import simulate
from events.store import load_land, stored_pieces
from events.terrain.hexes import Hex
from tests.support.theatre import BLUE_CITY, RED_CITY, TOWN
from tests.support.war_episodes import table, undo


def test_a_realm_starts_with_a_city_a_fort_and_3000_points(war):
    assert war.world.realms[war.red].points == 3000
    assert table(war) == {"Red": (4, 4, "0–0–0"), "Blue": (4, 4, "0–0–0")}


def test_a_turn_is_a_round_and_a_stale_tap_takes_no_second_step(war):
    for step in ("0-muster", "1-orders", "1-battles"):
        war.post(war.organiser, "turn-desk", do="advance", step=step, event=36)
    assert "The turn has moved on" in war.post(war.organiser, "turn-desk", do="advance", step="1-battles").text
    assert (war.world.turn, war.world.phase, Round.objects.count()) == (2, "orders", 2)
    assert "meant for an earlier turn" in war.post(war.ann, "give-orders", war.red, do="ready", on="yes", turn=1).text


def test_a_resolution_that_fails_changes_nothing(war, monkeypatch):
    host = war.army(war.red, "Red Host")
    war.advance()
    war.order(war.red, host, Hex(6, 5))
    before = stored_pieces(war.campaign), Entry.objects.count()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        # By then the armies have been moved, saved and logged.
        patch.setattr(dispatches, "keep_score", lambda *given: 1 / 0)
        war.advance()
    assert (stored_pieces(war.campaign), Entry.objects.count()) == before and war.verifies()
    assert war.advance().armies[host].at == Hex(6, 5)


def test_an_event_that_is_refused_leaves_the_turn_unended(war):
    war.advance()
    war.advance()
    assert "has no result 99" in war.post(war.organiser, "turn-desk", do="advance", event=99).text
    assert (war.world.turn, war.world.phase, Round.objects.count()) == (1, "battles", 1)


def test_every_die_that_is_thrown_is_in_the_ledger(war):
    war.army(war.red, "Red Host", at=Hex(6, 5))
    war.army(war.blue, "Blue Host", at=Hex(8, 5))

    thrown, first = [], Entry.objects.count()
    for event in (11, None, 31):
        with acting(war.organiser) as operation:
            umpiring.advance(operation, event=event, at=Hex(7, 5), die=lambda sides: thrown.append(2) or 2)
    rolls = [line for entry in Entry.objects.filter(number__gt=first) for line in entry.lines if line.kind == "roll"]
    assert len(thrown) > 10 and [face for line in rolls for face in line.faces] == thrown


def test_a_battle_holds_up_the_turn_and_then_counts_in_the_standings(war):
    task = war.meet()
    assert [each.text for each in waiting_for(war.bob)] == ["Battle at 7,5"]
    assert "still waiting for results" in war.post(war.organiser, "turn-desk", do="advance").text
    blue = war.named("Blue Host").units[0].id
    page = war.post(war.ann, "task", war.red, task.id, winner=1, **{f"unit-{blue}": 31})
    assert "less than or equal to 30" in page.text and 'value="31"' in page.text
    page = war.post(war.ann, "task", war.red, task.id, winner=1, **{f"unit-{blue}": 10})
    assert "Victory for Red" in page.text and war.named("Blue Host").at != Hex(7, 5)
    assert table(war) == {"Red": (4, 4, "1–0–0"), "Blue": (4, 4, "0–0–1")}
    assert "its result is in already" in war.post(war.bob, "task", war.blue, task.id, winner=0).text
    page = war.client(war.bob).get(war.url("battle", Battle.objects.get().uuid), follow=True).text
    assert "Red beat Blue" in page and "Confirm" in page and "7,5" not in page
    assert war.advance().turn == 2 and war.verifies()


def test_undoing_a_battle_puts_it_back_on_the_table(war):
    task = war.meet()
    before = stored_pieces(war.campaign)
    war.post(war.ann, "task", war.red, task.id, winner=1, **{f"unit-{war.named('Blue Host').units[0].id}": 30})
    undo(war, "undo-battle", Battle.objects.get().uuid)
    assert stored_pieces(war.campaign) == before and not Battle.objects.exists() and war.verifies()


def test_a_battle_that_is_called_off_is_no_game_in_the_league(war):
    task = war.meet()
    assert war.post(war.ann, "task", war.red, task.id, do="call-off").status_code == 403
    assert "Only the organiser" in war.post(war.ann, "task", war.red, task.id, do="give-up").text
    war.post(war.organiser, "task", war.red, task.id, do="call-off")
    assert not war.world.tasks and not Battle.objects.exists()


def test_conquest_scores_and_undoing_the_march_takes_it_back_but_never_the_event(war):
    host = war.army(war.red, "Red Host", at=Hex(9, 5))
    war.advance()
    war.advance()
    war.advance()
    war.order(war.red, host, BLUE_CITY)
    war.advance()
    assert table(war) == {"Red": (7, 7, "0–0–0"), "Blue": (1, 1, "0–0–0")}
    *_, event, march = Entry.objects.filter(kind="turn").order_by("number")
    assert "wind back the start of a turn" in war.get(war.organiser, "undo-entry", event.number).text
    undo(war, "undo-entry", march.number)
    assert (war.world.phase, war.named("Red Host").route[-1]) == ("orders", BLUE_CITY)
    assert table(war) == {"Red": (4, 4, "0–0–0"), "Blue": (4, 4, "0–0–0")} and war.verifies()


def test_undoing_the_map_itself_takes_its_realms_and_armies_with_it(war):
    war.army(war.red, "Red Host")
    undo(war, "undo-entry", Entry.objects.get(kind="new-land").number)
    assert not stored_pieces(war.campaign) and not table(war) and war.verifies()
    assert "No map yet" in war.get(war.ann, "map").text


def test_a_past_turn_has_its_own_armies_and_land(war):
    host = war.army(war.red, "Red Host")
    war.advance()
    for column in (5, 7):
        war.order(war.red, host, Hex(column, 5))
        war.advance()
        war.advance()
    land = load_land(war.campaign)
    del land.sites[TOWN]
    with acting(war.organiser) as operation:
        surveying.change_land(operation, land, "razed a town")
    for snapshots in (3, 0):  # an imported campaign has none
        assert Snapshot.objects.count() == snapshots
        for turn, column in ((1, 5), (2, 7)):
            then, world = as_it_was(war.campaign, turn)
            assert (world.turn, world.armies[host].at, then.sites[TOWN].name) == (turn, Hex(column, 5), "Mitteldorf")
        Snapshot.objects.all().delete()
    assert "Turn 1, as Red knows it" in war.get(war.ann, "map", turn=1).text
    assert "has not been played" in war.get(war.ann, "map", turn=9).text


def test_after_turn_20_the_most_holdings_win(war):
    with acting(war.organiser) as operation:
        surveying.set_owner(operation, TOWN, war.blue)
    for _ in range(40):
        war.advance()
    assert not war.campaign.closed
    page = war.post(war.organiser, "turn-desk", do="advance")
    assert page.redirect_chain[-1][0] == war.url("finale")
    assert Entry.objects.latest("number").sentence == "The season closes: Blue win"
    assert "season is closed" in war.post(war.ann, "give-orders", war.red, do="ready-made").text
    assert war.get(war.ann, "map").status_code == war.get(war.organiser, "turn-desk").status_code == 200


def test_a_withdrawn_realm_leaves_its_city_neutral(war):
    war.army(war.red, "Red Host")
    war.post(war.organiser, "turn-desk", do="withdraw", realm=war.red)
    assert not war.world.armies and RED_CITY not in surveying.owners(war.campaign)
    assert "has left the map" in war.get(war.ann, "realm", war.red).text and war.verifies()
    assert war.get(war.ann, "map").status_code == 200


def test_a_short_simulation_ends_and_verifies(db):
    assert list(simulate(Trial("map-campaign", 1, 1)))[-1].startswith("\nNo faults.")
