"""This code against another release. Both serve the same demo and are asked in turn, so a slow spell falls on both.

The other release is reached only through its commands and its pages, since its Python names may be any.
"""

import os
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from itertools import chain, zip_longest
from pathlib import Path
from statistics import median

from django.conf import settings

from campaign.devtools.bench.evening import DEMO, PLAYER, evening, first_look, founding
from campaign.devtools.bench.serving import OURS, Visitor, served
from campaign.engine.errors import Refused

PASSWORD, STARTS = "bench-only", 7


def compare(release: str) -> Iterator[str]:
    """`release` is a git revision of this clone, or a folder that holds a release."""
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wyrdledger-")))
        theirs = [str(_checkout(release, scratch) / "run")]
        make_demo = [*theirs, "demo", "--packs", DEMO, "--password", PASSWORD]
        if subprocess.run(make_demo, env=_using(scratch / "theirs"), stdout=subprocess.DEVNULL).returncode:
            raise Refused(f"{release} could not make its demo; the cause is above.")
        shutil.copytree(scratch / "theirs", scratch / "ours")
        sites = ((theirs, "theirs"), (OURS, "ours"))
        times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
        for turn in zip_longest(*(stack.enter_context(closing(_timed(each, scratch / data))) for each, data in sites)):
            for side, timed in enumerate(turn):
                if timed:
                    times[timed[0]][side].append(timed[1] * 1000)
    yield f"{'Median ms, on SQLite':30}{release[-10:]:>12}{'this code':>12}{'ratio':>8}{'requests':>10}"
    for name, (before, now) in times.items():
        yield f"{name:30}{median(before):12.1f}{median(now):12.1f}{median(now) / median(before):8.2f}{len(now):10}"


def _checkout(release: str, scratch: Path) -> Path:
    if Path(release, "run").is_file():
        return Path(release).resolve()
    git = ["git", "-C", str(settings.ASSETS), "archive", "--output", str(scratch / "release.tar"), "--end-of-options"]
    if not shutil.which("git") or subprocess.run([*git, release], capture_output=True).returncode:
        raise Refused(f"“{release}” is neither a git revision of this clone nor a folder that holds a release.")
    (scratch / "release").mkdir()
    subprocess.run(["tar", "-xf", scratch / "release.tar", "-C", scratch / "release"], check=True)
    return scratch / "release"


def _using(data: Path) -> dict[str, str]:
    return os.environ | {"WYRDLEDGER_DATA": str(data), "DATABASE_URL": "", "PYTHONPATH": ""}


def _timed(command: list[str], data: Path) -> Generator[tuple[str, float], None, None]:
    with served(1, command, _using(data)) as server, closing(Visitor(server)) as visitor:
        visitor.sign_in(PLAYER, PASSWORD)
        yield from chain(founding(visitor), evening(visitor))
    for _ in range(STARTS):
        with served(1, command, _using(data)) as server, closing(Visitor(server)) as returning:
            returning.cookies = visitor.cookies
            seconds = server.seconds_to_start + first_look(returning)
        yield "From start to a first roster", seconds
