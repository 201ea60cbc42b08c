"""The benchmark's league: eight warbands in mid-season, each kept at fourteen equipped fighters."""

from collections.abc import Iterator
from typing import Any

from campaign.engine.questions import Choice
from campaign.leagues.acting import Operation, acting
from campaign.leagues.models import Round
from campaign.leagues.season.operations.pairings import Method, pair_round
from campaign.leagues.season.operations.rounds import start_round
from exploration.battles import fighting
from exploration.models import Sequence
from exploration.sequences.progress import progress_of
from exploration.simulation.players import RandomPlayer, fight, take_the_field
from exploration.simulation.season import RandomSeason
from rosters import operations
from rosters.operations.correcting import correct_warband
from rosters.rules import outfitting, recruiting
from rosters.store import load_sheet

SETTING = "mordheim"
TYPES = ["reikland", "middenheim", "marienburg", "skaven", "sisters-of-sigmar", "orc-mob", "kislevites", "averlanders"]
FIGHTERS = 14
ITEMS_EACH = 3
PURSE = 2000


class FullLeague:
    """Half of its players use table dice."""

    def __init__(self, rounds: int) -> None:
        self.season = RandomSeason(SETTING, 1, TYPES)
        self.campaign, self.organiser = self.season.campaign, self.season.organiser
        self.players = list(self.season.types)
        for player in self.players[::2]:
            player.dice = "table"
        for number in range(1, rounds + 1):
            for table in self._paired(begin=number > 1):
                fight(table)
        self.fill_ranks()

    def _paired(self, begin: bool) -> list[list[RandomPlayer]]:
        with acting(self.organiser) as operation:
            round = start_round(operation, SETTING) if begin else Round.objects.get(campaign=self.campaign)
            pair_round(operation, round, Method.ROUND_ROBIN)
        by_id = {str(player.warband.uuid): player for player in self.players}
        return [[by_id[id] for id in pairing.entrants] for pairing in round.pairings.order_by("pk")]

    def fill_ranks(self) -> None:
        with acting(self.organiser) as operation:
            for player in self.players:
                _fill(operation, player)

    def read_again(self) -> None:
        """After the campaign has changed behind the players' backs."""
        for campaign in (self.campaign, *(player.member.campaign for player in self.players)):
            campaign.refresh_from_db()

    def play_one_game(self) -> None:
        """So that the newest entries of the log have dice in them. The first player's roster stays as it is."""
        for player, side in zip(self.players[-2:], take_the_field(self.players[-2:]), strict=True):
            player.post_battle(side)
        for player in self.players[-2:]:
            player.run_errands(self.players)

    def post_battles(self) -> Iterator[tuple[RandomPlayer, Sequence]]:
        """One more game each. The caller plays each sequence to its end."""
        self.fill_ranks()
        for table in self.season.tables():
            for player, side in zip(table, take_the_field(table), strict=True):
                with acting(player.member) as operation:
                    sequence = fighting.finish_battle(operation, side)
                yield player, sequence
            for player in table:
                player.run_errands(table)


def _fill(operation: Operation, player: RandomPlayer) -> None:
    """Every henchman is a group of one, so that each fighter has a card of his own."""
    warband, campaign = player.warband, operation.campaign
    gold = player.sheet.roster.purse["gold"]
    correct_warband(operation, warband, {"purse_gold": gold + PURSE}, "To fill the ranks.")
    for group in player.sheet.roster.living:
        if group.count > 1:
            operations.dismiss(operation, warband, group.id, group.count - 1)
    while len((sheet := load_sheet(campaign, player.warband)).roster.living) < FIGHTERS:
        on_offer = [each for each in recruiting.recruits(player.sheet) if not each.closed]
        recruit = min(on_offer, key=lambda each: (each.kind.role != "hero", each.kind.role == "hired"))
        operations.hire(operation, warband, recruit.type, role=recruit.kind.role)
    for warrior in sheet.roster.living:
        for _ in range(ITEMS_EACH - len(sheet.roster.gear(warrior))):
            if wares := [each for each in outfitting.wares(player.sheet, warrior) if not each.closed]:
                operations.buy_for(operation, warband, warrior.id, min(wares[::-1], key=lambda w: w.price > 15).type)
    correct_warband(operation, warband, {"purse_gold": gold + 1}, "The ranks are full.")


def next_form(player: RandomPlayer, sequence: Sequence) -> dict[str, Any]:
    """What the sequence's page would send, with a random answer."""
    progress = progress_of(sequence)
    question = progress.question
    form: dict[str, Any] = {"key": player.chance.getrandbits(64), "position": sequence.position, "on_behalf": "1"}
    if question is None:
        return form
    form["question"] = question.key
    if isinstance(question, Choice):
        picked = player.answer(question).values
        if question.style == "share":
            return form | {f"share-{key}": picked.count(key) for key in picked}
        return form | ({"ticking": "1", "tick": picked} if question.style == "several" else {"pick": picked[0]})
    form |= {"dice": player.dice, "roll": [roll.key for roll in progress.rolls]}
    for place, roll in enumerate(progress.rolls):
        form |= {f"face-{place}-{number}": face for number, face in enumerate(player.answer(roll).values)}
    return form
