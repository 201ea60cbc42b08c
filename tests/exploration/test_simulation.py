from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from campaign.accounts.models import User
from campaign.leagues.acting import acting
from campaign.leagues.models import Battle, Campaign, Member
from campaign.leagues.operations.undo import entries_of_battle, plan_undo, undo
from campaign.leagues.reminders import reminders
from campaign.leagues.season.leaders import leaderboards
from campaign.leagues.season.operations.results import confirm
from campaign.leagues.season.standings import standings
from campaign.ledger.undoing import standing
from campaign.ledger.verifying import verify_chain
from campaign.packs.store import family_of
from exploration.models import Sequence
from exploration.sequences.rewinding import entries_of
from exploration.simulation.players import fight, take_the_field
from exploration.simulation.season import RandomSeason
from rosters.store import warband_rules
from tests.support.club_night import down
from tests.support.records import every_record

pytestmark = [pytest.mark.django_db, pytest.mark.slow]
SETTINGS = ["empire-in-flames", "lustria", "mordheim"]


@pytest.fixture(autouse=True)
def _already_migrated(monkeypatch):
    for command in ("simulate", "demo"):
        monkeypatch.setattr(f"campaign.devtools.management.commands.{command}.prepare_database", lambda: None)


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def test_every_type_of_warband_goes_through_the_same_sequence():
    out = run("simulate", "--pack", "mordheim", "--rounds", "1")
    assert "No faults" in out
    assert Sequence.objects.filter(kind="post-battle").values("warband__type").distinct().count() == 55


def test_the_same_seed_plays_the_same_season():
    def season(seed):
        User.objects.all().delete()
        return run("simulate", "--pack", "lustria", "--rounds", "2", "--seed", seed, "--warbands", "norse", "skaven")

    assert season("5") == season("5") != season("6")


def test_a_fault_in_a_pack_ends_the_simulation_and_is_named(tmp_path):
    broken = "{format: 1, id: broken, name: Broken, extends: mordheim, procedures: {upkeep: {do: [gold: 1 // 0]}}}"
    (tmp_path / "pack.yaml").write_text(broken)
    with pytest.raises(CommandError, match=r"Round 1, norse against norse: .*1 // 0"):
        run("simulate", "--pack", str(tmp_path), "--warbands", "norse")


def test_an_unknown_type_is_named():
    with pytest.raises(CommandError, match="Did you mean “reikland”"):
        run("simulate", "--pack", "mordheim", "--warbands", "riekland")


def player1_is_in_the_running(campaign):
    [own] = [each for each in standings(campaign) if each.entrant.player.user.username == "player1"]
    return own.results["won"] >= 2 and own.rank <= 2


def test_the_wyrdcry_demo_gives_a_newcomer_a_warband_with_wins():
    run("demo", "--packs", "wyrdcry")
    assert player1_is_in_the_running(Campaign.objects.get())


def test_the_demo_is_a_private_league_in_mid_season():
    assert "Password: the one you gave" in run("demo", "--password", "open sesame", "--packs", SETTINGS[0])
    campaign = Campaign.objects.get(name="Ostermark League")
    assert (campaign.public, campaign.round, verify_chain(campaign.chain)) == (False, 4, None)
    assert {"Continue the post-battle", "Start the post-battle"} <= {each.action for each in reminders(campaign)}
    assert player1_is_in_the_running(campaign)
    assert not Member.objects.filter(user__username="outsider").exists()
    assert User.objects.get(is_superuser=True).username == "admin"
    browser = Client(headers={"host": "localhost"})
    browser.post("/accounts/login/", {"username": "player1", "password": "open sesame"})
    assert browser.get(campaign.get_absolute_url()).status_code == 200
    with pytest.raises(CommandError, match="needs an empty one"):
        run("demo")


def test_the_league_counts_each_heros_kills(night):
    ann, bob = night.ann, night.bob
    ann.meet(bob)
    ann.finish("won", down(bob["Nail"], by=ann["Mara"]) | down(bob["Vex"], by=ann["Mara"]))
    [board] = [board for board in leaderboards(night.campaign) if board.title == "Deadliest heroes"]
    assert [(leader.name, leader.value) for leader in board.leaders] == [("Mara", 2)]


def take_back(season, numbers):
    with acting(season.organiser) as operation:
        undo(operation, numbers, "a trial", "A trial", plan_undo(season.campaign, numbers).numbers)


def seasoned(seed):
    """Two or three random warbands that have fought once already."""
    setting = SETTINGS[seed % 3]
    types = list(warband_rules(family_of(setting)[setting]).warbands)
    season = RandomSeason(setting, seed, Random(seed).sample(types, 2 + seed % 2))
    fight(list(season.types))
    return season, [player for player in season.types if player.sheet.roster.status == "active"]


@pytest.mark.parametrize("seed", range(6))
def test_any_sequence_followed_by_its_undo_restores_every_roster_exactly(seed):
    season, players = seasoned(seed)
    before_the_battle = every_record(season.campaign)
    sides = take_the_field(players)
    players[1].post_battle(sides[1])
    players[1].run_errands(players)
    with acting(players[0].member) as operation:
        confirm(operation, sides[0])
    before_the_sequence = every_record(season.campaign)
    for _ in range(3):
        players[0].post_battle(sides[0])
        players[0].run_errands(players)
        take_back(season, entries_of(Sequence.objects.get(side=sides[0], kind="post-battle")))
        assert every_record(season.campaign) == before_the_sequence
    take_back(season, entries_of_battle(Battle.objects.get(pk=sides[0].battle_id)))
    assert every_record(season.campaign) == before_the_battle
    assert verify_chain(season.campaign.chain) is None


@pytest.mark.parametrize("seed", range(6, 10))
def test_after_undoing_any_entry_the_ledger_verifies_and_play_goes_on(seed):
    season, players = seasoned(seed)
    campaign, chance = season.campaign, Random(seed)
    first_battle = standing(campaign.pk).filter(kind="battle").earliest("number").number
    fight(players)
    for _ in range(4):
        entries = standing(campaign.pk).filter(number__gt=first_battle).order_by("number")
        take_back(season, [chance.choice([entry for entry in entries if entry.content["changes"]]).number])
        assert verify_chain(campaign.chain) is None
        for player in season.types:
            assert player.sheet.rating == player.warband.entrant.rating
            assert min(player.sheet.roster.purse.values()) >= 0
            while sequence := player.warband.sequences.filter(finished=None).exclude(kind="errand").first():
                player.play_out(sequence)
            player.run_errands(list(season.types))
    assert verify_chain(campaign.chain) is None
