from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from campaign.devtools.seasons import SeasonFault, Trial
from campaign.engine.errors import PackError, Refused
from campaign.games import game_of
from campaign.hosting.commands import PlainCommand
from campaign.hosting.startup import prepare_database
from campaign.packs.store import find_pack, latest_versions, rules_for, stack_of

MOST_ROUNDS = 200


class Command(PlainCommand):
    help = "Play a season with random legal answers in a scratch database, and verify it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--pack", required=True, help="the id of a shipped pack, or the folder of one")
        parser.add_argument("--rounds", type=int, default=10, metavar="N", help="default: 10")
        parser.add_argument("--seed", type=int, default=1, metavar="N", help="one seed, one season; default: 1")
        parser.add_argument("--warbands", nargs="+", default=[], metavar="TYPE", help="these types; otherwise all")

    def handle(self, *arguments: Any, pack: str, rounds: int, seed: int, warbands: list[str], **more: Any) -> None:
        if not 1 <= rounds <= MOST_ROUNDS:
            raise CommandError(f"--rounds is from 1 to {MOST_ROUNDS}.")
        prepare_database()
        try:
            trial = Trial(find_pack(pack), rounds, seed, warbands)
            rules = rules_for(stack_of(trial.pack, latest_versions()))
            for line in game_of(rules).simulate(trial):
                self.stdout.write(line)
        except (PackError, Refused, SeasonFault) as fault:
            raise CommandError(str(fault)) from fault
