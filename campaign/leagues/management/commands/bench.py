from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from campaign.commands import PlainCommand
from campaign.engine.errors import Refused
from campaign.leagues.games import BENCHMARKS, find_simulations
from campaign.startup import prepare_database

find_simulations()


class Command(PlainCommand):
    help = "Measure the product on data of its own, in a scratch database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)}; otherwise all")

    def handle(self, *arguments: Any, names: list[str], **more: Any) -> None:
        if unknown := [name for name in names if name not in BENCHMARKS]:
            raise CommandError(f"There is no benchmark “{unknown[0]}”. There are: {', '.join(BENCHMARKS)}.")
        prepare_database()
        try:
            for name in names or BENCHMARKS:
                for line in BENCHMARKS[name]():
                    self.stdout.write(line)
                self.stdout.write()
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
