"""The pack on the rules pages and in the editor, and random seasons played with it."""

import re

import pytest

from campaign.devtools.management.commands.demo import DEMOS
from campaign.devtools.seasons import DEMO_USERS, Trial
from campaign.editor.publishing import versions
from campaign.editor.workbench import house_draft
from campaign.engine.errors import PackError
from campaign.engine.packs.loading import parse_files, read_folder
from campaign.leagues.models import Battle
from campaign.ledger.verifying import verify_chain
from campaign.packs.checking import require_sound
from exploration.expeditions.game import ExpeditionGame
from exploration.expeditions.presenters.table import Table
from tests.exploration.expeditions.scripted import FOLDER
from tests.factories import UserFactory
from tests.support.expeditions import give


def test_the_rules_pages_show_our_rulings(deeps):
    for query, says in [
        ({"in": "tiers"}, "nobody backs two troops"),
        ({"in": "actions"}, "lies on the ground, whichever team dropped it"),
        ({"in": "impulses"}, "Only 21 cells"),
        ({"in": "figures"}, "second thought"),
        ({"in": "rulings"}, "another expedition before buying a spell"),
        ({"in": "rulings"}, "Joint winners count as allies"),
        ({"in": "rulings"}, "picks among equals"),
        ({"in": "rulings"}, "unless the organiser calls someone home"),
        ({"in": "tables", "id": "serious-injuries"}, "The sponsor buys him back"),
        ({"in": "tables", "id": "serious-injuries"}, "The experience goes to the team"),
        ({"in": "warbands", "id": "empire"}, "approximate"),
        ({"in": "tables", "id": "traps"}, "natural 6"),
    ]:
        assert says in deeps.anna.read("rules", **query), query


def test_the_editor_opens_each_kind_of_entry_and_tries_a_marker(deeps):
    olga = deeps.organiser
    for section, id in [
        *[("warbands", "undead"), ("tiers", "rare"), ("scenarios", "skaven"), ("actions", "down")],
        *[
            ("tables", "obstacles"),
            ("procedures", "fight"),
            ("procedures", "spend-experience"),
            ("procedures", "trade"),
        ],
    ]:
        assert "Save" in olga.read("editor-entry", section, id), id
    assert "Lowest D6 that acts" in olga.read("editor-section", "impulses")
    assert "Encounter" in olga.read("editor-try", table="obstacles", row="2-4", on="chaos", times="once")


def test_an_organiser_picks_the_other_rating_formula(deeps):
    anna = deeps.anna
    give(deeps, anna, "crossbow")
    assert anna.sheet.rating == 50 + 25
    deeps.organiser.send("editor-tool", "team-rating", formula=10, rep=100, markers=6)
    deeps.organiser.send("editor-publish", move=1, previewed=versions.propose(house_draft(deeps.campaign)).stamp)
    anna.member.campaign = deeps.campaign
    assert anna.sheet.rating == anna.warband.entrant.rating == 50 + 2
    assert deeps.join("carl", "chaos").sheet.rating == 100


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        ({"procedures": {"extra-training": "(removed)"}}, "pages need “extra-training”"),
        ({"numbers": {"markers_per_team": "0"}}, "from 1 to 30"),
        ({"impulses": {"speeds": {"4": "(removed)"}}}, "no gap"),
        ({"warbands": {"undead": {"ready_made": [{"type": "orc-boy"}]}}}, "orc-boy"),
    ],
)
def test_a_pack_that_the_pages_could_not_play_does_not_load(edit, fault):
    with pytest.raises(PackError, match=fault):
        require_sound([parse_files(read_folder(FOLDER)), edit])


def test_a_simulated_season(db):
    *report, last = ExpeditionGame().simulate(Trial("expedition", 1, 1, ["own-army-book", "chaos"]))
    assert re.search(r"No faults.*entries verify", last) and any(line.startswith("chaos") for line in report)


def test_the_demo_leaves_the_first_player_at_the_table(db):
    campaign = DEMOS["expedition"]({name: UserFactory(username=name) for name in DEMO_USERS})
    campaign.refresh_from_db()
    table = Table(campaign, Battle.objects.get(reported=None))
    party = next(party for party in table.parties if party.team.entrant.player.user.username == "player1")
    assert party.standing and sum(marker.state == "hidden" for marker in table.markers) == 15
    assert not verify_chain(campaign.chain)
