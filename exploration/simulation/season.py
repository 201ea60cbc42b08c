"""A season of random play, to find faults in a pack and to see how its warbands develop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from campaign.accounts.models import User
from campaign.devtools.seasons import SeasonFault, Trial
from campaign.engine.errors import Refused
from campaign.engine.packs.references import did_you_mean
from campaign.leagues.acting import acting
from campaign.leagues.operations.campaigns import create_campaign, join_campaign
from campaign.leagues.season.operations.rounds import start_round
from campaign.ledger.verifying import verify_chain
from campaign.packs.store import find_pack
from exploration.models import Sequence as Played
from exploration.simulation.players import RandomPlayer, fight
from rosters.operations.overriding import hire_anyway
from rosters.rules import access, recruiting
from rosters.store import warband_rules


@dataclass(frozen=True)
class Standing:
    """A warband after a round. `lost` and `ended` count from the start of the season."""

    type: str
    gold: int
    rating: int
    models: int
    lost: int
    ended: int


class RandomSeason:
    """One player for each type of warband. One whose warband ends founds another."""

    def __init__(self, pack: str, seed: int, types: Sequence[str] = ()) -> None:
        self.chance, self.setting = Random(seed), find_pack(pack)
        self.organiser = create_campaign(User.objects.create(username="organiser"), name="Trial", setting=self.setting)
        self.campaign = self.organiser.campaign
        known = warband_rules(self.campaign.stack).warbands
        if unknown := [id for id in types if id not in known]:
            raise Refused(f"There is no warband type “{unknown[0]}”.{did_you_mean(unknown[0], known)}")
        types = list(types or known)
        self.types: dict[RandomPlayer, str] = {}
        for number, type_id in enumerate(types * 2 if len(types) == 1 else types, 1):
            member = join_campaign(self.campaign, User.objects.create(username=f"player{number}"))
            self.types[player := RandomPlayer(member, self.chance)] = type_id
            player.plays_scenarios = True
            player.found(type_id)
        self.hirelings = warband_rules(self.campaign.stack).hirelings
        # Those who need a Hero's place come first, while there are places.
        self.untried = sorted(self.hirelings, key=lambda id: self.hirelings[id].role != "hero")
        self.lost, self.ended = dict.fromkeys(self.types, 0), dict.fromkeys(self.types, 0)

    def tables(self) -> list[list[RandomPlayer]]:
        players = self.chance.sample(list(self.types), len(self.types))
        tables = [players[place : place + 2] for place in range(0, len(players) - 1, 2)]
        tables[-1] += players[2 * len(tables) :]
        return tables

    def rounds(self, count: int) -> Iterator[list[Standing]]:
        for number in range(1, count + 1):
            if number > 1:
                with acting(self.organiser) as operation:
                    start_round(operation, self.setting)
            for player in self.types:
                self._try_a_hireling(player)
            for table in self.tables():
                try:
                    fight(table)
                except Exception as fault:
                    where = f"Round {number}, {' against '.join(self.types[player] for player in table)}"
                    raise SeasonFault(f"{where}: {type(fault).__name__}: {fault}") from fault
            if stuck := Played.objects.filter(campaign=self.campaign, finished=None).first():
                raise SeasonFault(f"Round {number}: a dead end for {stuck.warband}: {stuck.title}")
            yield [self._take_stock(player, number) for player in self.types]
        if bad := verify_chain(self.campaign.chain):
            raise SeasonFault(f"The ledger does not verify: {bad}")

    def _try_a_hireling(self, player: RandomPlayer) -> None:
        """Random players could afford few of them, so each is given once to a warband that he would serve."""
        sheet = player.sheet
        for id in self.untried:
            kind = sheet.rules.hirelings[id]
            if access.will_serve(sheet, id, kind) and not recruiting.why_not_join(sheet, id, kind):
                with acting(player.member) as operation:
                    hire_anyway(operation, player.warband, type_id=id, role="hired", price=0, reason="On trial.")
                self.untried.remove(id)
                return

    def _take_stock(self, player: RandomPlayer, number: int) -> Standing:
        sheet, type_id = player.sheet, self.types[player]
        if any(amount < 0 for amount in sheet.roster.purse.values()):
            raise SeasonFault(f"Round {number}: the purse of {type_id} is below nothing: {sheet.roster.purse}")
        if sheet.rating != player.warband.entrant.rating:
            raise SeasonFault(f"Round {number}: the league has the wrong rating for {type_id}")
        lost = self.lost[player] + sum(warrior.lost for warrior in sheet.roster.warriors)
        if sheet.roster.status != "active":
            self.lost[player] = lost
            self.ended[player] += 1
            player.found(type_id)
            sheet = player.sheet
        return Standing(type_id, sheet.roster.purse.get("gold", 0), sheet.rating, sheet.size, lost, self.ended[player])


def simulate(trial: Trial) -> Iterator[str]:
    season = RandomSeason(trial.pack, trial.seed, trial.types)
    yield "After each round's trading, as the mean of all warbands. Losses add up."
    yield "Round    Gold  Models    Lost  Rating  (lowest-highest)"
    for number, standings in enumerate(season.rounds(trial.rounds), 1):
        yield f"{number:5}{_means(standings)}"
    yield f"\n{'At the end':28}Gold  Models    Lost  Rating  Refounded"
    for each in sorted(standings, key=lambda each: -each.rating):
        yield f"{each.type:24}{each.gold:8}{each.models:8}{each.lost:8}{each.rating:8}{each.ended:11}"
    if season.hirelings:
        untried = f" Not tried: {', '.join(season.untried)}." if season.untried else ""
        tried = len(season.hirelings) - len(season.untried)
        yield f"\n{tried} of {len(season.hirelings)} hirelings were tried.{untried}"
    yield f"\nNo faults. The ledger's {season.campaign.chain.length:,} entries verify."


def _means(standings: list[Standing]) -> str:
    means = [fmean(getattr(each, name) for each in standings) for name in ("gold", "models", "lost", "rating")]
    ratings = [each.rating for each in standings]
    return "".join(f"{mean:8.1f}" for mean in means) + f"  ({min(ratings)}-{max(ratings)})"
