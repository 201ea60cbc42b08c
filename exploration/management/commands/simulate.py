from argparse import ArgumentParser
from statistics import fmean
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.engine.errors import PackError, Refused
from campaign.startup import prepare_database
from exploration.simulation.season import RandomSeason, SeasonFault, Standing

MOST_ROUNDS = 200


class Command(BaseCommand):
    help = "Play a season with random legal answers in a scratch database, and verify it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--pack", required=True, help="the id of a shipped pack, or the folder of one")
        parser.add_argument("--rounds", type=int, default=10)
        parser.add_argument("--seed", type=int, default=1, help="the same seed plays the same season")
        parser.add_argument("--warbands", nargs="+", default=[], metavar="TYPE", help="these types; otherwise all")

    def handle(self, *arguments: Any, pack: str, rounds: int, seed: int, warbands: list[str], **more: Any) -> None:
        if not 1 <= rounds <= MOST_ROUNDS:
            raise CommandError(f"--rounds is from 1 to {MOST_ROUNDS}.")
        prepare_database()
        try:
            season = RandomSeason(pack, seed, warbands)
            self.stdout.write("After each round's trading, as the mean of all warbands. Losses add up.\n")
            self.stdout.write("Round    Gold  Models    Lost  Rating  (lowest-highest)")
            for number, standings in enumerate(season.rounds(rounds), 1):
                self.stdout.write(f"{number:5}{_means(standings)}")
        except (PackError, Refused, SeasonFault) as fault:
            raise CommandError(str(fault)) from fault
        self.stdout.write(f"\n{'At the end':28}Gold  Models    Lost  Rating  Refounded")
        for each in sorted(standings, key=lambda each: -each.rating):
            self.stdout.write(f"{each.type:24}{each.gold:8}{each.models:8}{each.lost:8}{each.rating:8}{each.ended:11}")
        self.stdout.write(f"\nNo faults. The ledger's {season.campaign.chain.length:,} entries verify.")


def _means(standings: list[Standing]) -> str:
    means = [fmean(getattr(each, name) for each in standings) for name in ("gold", "models", "lost", "rating")]
    ratings = [each.rating for each in standings]
    return "".join(f"{mean:8.1f}" for mean in means) + f"  ({min(ratings)}-{max(ratings)})"
