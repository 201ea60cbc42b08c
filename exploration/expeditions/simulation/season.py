"""Random play through the same operations as the pages, for `simulate` and `demo`."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from random import Random
from statistics import fmean

from django.utils import timezone

from campaign.accounts.models import User
from campaign.devtools.seasons import SeasonFault, Trial
from campaign.engine.errors import Refused
from campaign.engine.packs.references import did_you_mean
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign, Member, Round
from campaign.leagues.operations.campaigns import create_campaign, join_campaign
from campaign.leagues.season.operations.pairings import Method, pair_round
from campaign.leagues.season.operations.rounds import plan_round, start_round
from campaign.ledger.verifying import verify_chain
from campaign.packs.store import find_pack
from exploration.expeditions.rules import troops
from exploration.expeditions.rules.schema import ExpeditionRules
from exploration.expeditions.simulation.players import Explorer, explore_together, offer_training, play_expedition
from exploration.models import Sequence as Played

DEMO_TEAMS = {
    "The Nuln Survey": "empire",
    "Grubnik's Lootas": "orcs-and-goblins",
    "The Crow's Errand": "chaos",
    "The Quiet Company": "undead",
}
DEMO_SCENARIOS, DEMO_MARKERS = ["orcs-and-goblins", "basic", "skaven"], 3


def _rules(campaign: Campaign) -> ExpeditionRules:
    rules = campaign.rules
    assert isinstance(rules, ExpeditionRules)
    return rules


def simulate(trial: Trial) -> Iterator[str]:
    chance, setting = Random(trial.seed), find_pack(trial.pack)
    organiser = create_campaign(User.objects.create(username="organiser"), name="Trial", setting=setting)
    campaign, rules = organiser.campaign, _rules(organiser.campaign)
    if unknown := [id for id in trial.types if id not in rules.warbands]:
        raise Refused(f"There is no sponsor “{unknown[0]}”.{did_you_mean(unknown[0], rules.warbands)}")
    sponsors, players = list(trial.types or rules.warbands), []
    for number, sponsor in enumerate(sponsors * 2 if len(sponsors) == 1 else sponsors, 1):
        players.append(Explorer(join_campaign(campaign, User.objects.create(username=f"player{number}")), chance))
        players[-1].found(sponsor)
    yield "After each round's recruiting, as the mean of all teams. Losses add up."
    yield f"Round{''.join(f'{name:>9}' for name in _COLUMNS)}"
    for number in range(1, trial.rounds + 1):
        if number > 1:
            with acting(organiser) as operation:
                start_round(operation, setting)
        order = chance.sample(players, len(players))
        tables = [order[place : place + 2] for place in range(0, len(order) - 1, 2)]
        tables[-1] += order[2 * len(tables) :]
        try:
            for table in tables:
                play_expedition(table, chance.choice(list(rules.scenarios)), rules.numbers["markers_per_team"])
            offer_training(players)
        except Exception as fault:
            raise SeasonFault(f"Round {number}: {type(fault).__name__}: {fault}") from fault
        if stuck := Played.objects.filter(campaign=campaign, finished=None).first():
            raise SeasonFault(f"Round {number}: a dead end for {stuck.warband}: {stuck.title}")
        standings = [_take_stock(player, number) for player in players]
        yield f"{number:5}{''.join(f'{fmean(column):9.1f}' for column in zip(*standings, strict=True))}"
    if bad := verify_chain(Campaign.objects.get(pk=campaign.pk).chain):
        raise SeasonFault(f"The ledger does not verify: {bad}")
    yield f"\n{'At the end':24}{''.join(f'{name:>9}' for name in _COLUMNS)}"
    for player, figures in sorted(zip(players, standings, strict=True), key=lambda each: -each[1][-1]):
        yield f"{player.warband.type:24}{''.join(f'{figure:9}' for figure in figures)}"
    yield f"\nNo faults. The ledger's {Campaign.objects.get(pk=campaign.pk).chain.length:,} entries verify."


_COLUMNS = ("Rep", "Gold", "Spent XP", "Members", "Lost", "Rating")


def _take_stock(player: Explorer, number: int) -> list[int]:
    sheet = player.sheet
    roster, purse = sheet.roster, sheet.roster.purse
    if min(purse.values()) < 0 or troops.free_rep(sheet) < 0:
        raise SeasonFault(f"Round {number}: {roster.name} have spent what they do not have: {purse}")
    if sheet.rating != player.warband.entrant.rating:
        raise SeasonFault(f"Round {number}: the league has the wrong rating for {roster.name}")
    lost = sum(member.lost for member in roster.warriors)
    return [purse.get("rep", 0), purse.get("gold", 0), sheet.figure("spent_xp"), sheet.size, lost, sheet.rating]


def make_demo(users: Mapping[str, User]) -> Campaign:
    """Two rounds are played. In the third, the first player is at the table with markers still hidden."""
    organiser = create_campaign(users["organiser"], name="The Undervault Expeditions", setting="expedition")
    chance, players = Random(2007), []
    for number, (name, sponsor) in enumerate(DEMO_TEAMS.items(), 1):
        member = join_campaign(organiser.campaign, users[f"player{number}"])
        players.append(Explorer(member, chance, "table" if number % 2 else "app"))
        players[-1].found(sponsor, name)
    for number, scenario in enumerate(DEMO_SCENARIOS, 1):
        for table in _next_round(organiser, number, players):
            if number < len(DEMO_SCENARIOS):
                play_expedition(table, scenario, DEMO_MARKERS)
            elif players[0] in table:
                explore_together(table, scenario, _rules(organiser.campaign).numbers["markers_per_team"], until=5)
        offer_training(players)
    return organiser.campaign


def _next_round(organiser: Member, number: int, players: Sequence[Explorer]) -> list[list[Explorer]]:
    starts = timezone.localdate() - timedelta(weeks=len(DEMO_SCENARIOS) - number)
    scenario = _rules(organiser.campaign).scenarios[DEMO_SCENARIOS[number - 1]].name
    with acting(organiser) as operation:
        setting = operation.campaign.setting
        round = start_round(operation, setting) if number > 1 else Round.objects.get(campaign=operation.campaign)
        plan_round(operation, round, setting, starts=starts, ends=starts + timedelta(6), scenario=scenario)
        pair_round(operation, round, Method.ROUND_ROBIN)
    by_id = {str(player.warband.uuid): player for player in players}
    return [[by_id[id] for id in pairing.entrants] for pairing in round.pairings.order_by("pk")]
