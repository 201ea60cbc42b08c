from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError

from campaign.devtools.bench.comparing import compare
from campaign.devtools.bench.touring import bench_demo
from campaign.engine.errors import Refused
from campaign.games import all_games
from campaign.hosting.commands import PlainCommand
from campaign.hosting.startup import prepare_database

BENCHMARKS = {name: run for game in all_games().values() for name, run in game.benchmarks.items()}
BENCHMARKS["demo"] = bench_demo


class Command(PlainCommand):
    help = "Measure the product on data of its own, in a scratch database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)}; otherwise all")
        parser.add_argument(
            "--against",
            metavar="RELEASE",
            help="instead, compare the busiest pages with those of a git revision, or of a folder that holds a release",
        )

    def handle(self, *arguments: Any, names: list[str], against: str | None, **more: Any) -> None:
        if unknown := [name for name in names if name not in BENCHMARKS]:
            raise CommandError(f"There is no benchmark “{unknown[0]}”. There are: {', '.join(BENCHMARKS)}.")
        if names and against:
            raise CommandError("--against has pages of its own, and takes no names.")
        try:
            for line in compare(against) if against else _reports(names or list(BENCHMARKS)):
                self.stdout.write(line)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal


def _reports(names: list[str]) -> Iterator[str]:
    prepare_database()
    for name in names:
        yield from BENCHMARKS[name]()
        yield ""
