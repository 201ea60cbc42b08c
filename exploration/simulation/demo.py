"""Leagues in mid-season, played through the real operations."""

from collections.abc import Mapping
from datetime import timedelta
from importlib.resources import files
from random import Random

from django.utils import timezone
from ruamel.yaml import YAML

from campaign.accounts.models import User
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign, Member, Round
from campaign.leagues.operations.campaigns import create_campaign, join_campaign
from campaign.leagues.season.operations.house_rules import write_house_rules
from campaign.leagues.season.operations.pairings import Method, pair_round
from campaign.leagues.season.operations.rounds import plan_round, start_round
from exploration.simulation.players import RandomPlayer, fight, take_the_field

CASTS = YAML(typ="base").load(files(__package__).joinpath("demo.yaml").read_text(encoding="utf-8"))


def make_demo(setting: str, users: Mapping[str, User]) -> Campaign:
    cast = CASTS[setting]
    scenarios = cast["scenarios"]
    organiser = create_campaign(users["organiser"], name=cast["name"], setting=setting)
    campaign, chance, fortune = organiser.campaign, Random(1999), Random(int(cast["seed"]))
    with acting(organiser) as operation:
        write_house_rules(operation, cast["house_rules"])
    players = []
    for number, (name, type_id) in enumerate(cast["warbands"].items(), 1):
        member = join_campaign(campaign, users[f"player{number}"])
        players.append(RandomPlayer(member, chance, "table" if number % 2 else "app", fortune))
        players[-1].found(type_id, name)
    for number in range(1, len(scenarios)):
        for table in _next_round(organiser, number, players):
            fight(table)
    _leave_an_evening_half_done(_next_round(organiser, len(scenarios), players), players[0])
    return campaign


def _next_round(organiser: Member, number: int, players: list[RandomPlayer]) -> list[list[RandomPlayer]]:
    setting = organiser.campaign.setting
    scenarios = CASTS[setting]["scenarios"]
    starts = timezone.localdate() - timedelta(weeks=len(scenarios) - number)
    by_id = {str(player.warband.uuid): player for player in players}
    with acting(organiser) as operation:
        round = start_round(operation, setting) if number > 1 else Round.objects.get(campaign=operation.campaign)
        plan_round(operation, round, setting, starts=starts, ends=starts + timedelta(6), scenario=scenarios[number - 1])
        pair_round(operation, round, Method.ROUND_ROBIN)
    return [[by_id[id] for id in pairing.entrants] for pairing in round.pairings.order_by("pk")]


def _leave_an_evening_half_done(tables: list[list[RandomPlayer]], first: RandomPlayer) -> None:
    """The first player's game is still to be played. Of another, one side is exploring and one has not begun."""
    half_done, *done = [table for table in tables if first not in table]
    for table in done:
        fight(table)
    half_done[0].post_battle(take_the_field(half_done)[0], until_stage="exploration")
