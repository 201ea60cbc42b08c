"""The `wyrdledger` command."""

import io
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from django.core.management import execute_from_command_line

from campaign.hosting import demo_site
from campaign.hosting.environment import CannotStart
from campaign.hosting.stopping import leaving_one_file

HELP = """\
Wyrdledger, a campaign tracker for Mordheim. An unofficial fan tool.

Usage: wyrdledger COMMAND [OPTIONS]

  serve                Start the server. With --lan, phones on the same wifi can reach it.
  demo                 Make a league of each game in mid-season, in a folder of its own. `serve --demo` shows it.
  verify               Check every campaign's log, and that the rosters agree with it.
  rehearse             Try a pack's encounters on a made-up warband. Stores nothing.
  simulate             Play a random season, and verify its log and rosters. Stores nothing.
  bench                Measure speed on data of its own, on SQLite and PostgreSQL. Stores nothing.
  inspect-roster FILE  Print, as JSON, what importing a warband would find. Stores nothing.
  packs check [PATH]   Report a pack's faults by file and line; by default the shipped packs'. Stores nothing.
  packs export ID      Write a stored pack as a folder or a zip; with --campaign CAMPAIGN, its house rules.
  packs import PATH    Check a pack, and publish it as its next version; with --campaign CAMPAIGN, load house rules.
  backup FILE          Save every account and campaign to one file. Safe while serving.
  restore FILE         Load a backup, into SQLite or PostgreSQL. Overwrites data only with --replace.
  export-campaign      Write one campaign to a file, as an archive.
  import-campaign      Check an archive, and add its campaign to this site.
  changepassword NAME  Set a new password for someone who has forgotten theirs.

`wyrdledger COMMAND --help` gives a command's options, and `wyrdledger help` lists Django's commands too.
WYRDLEDGER_DATA names the data folder, and DATABASE_URL switches from SQLite to PostgreSQL."""

STORE_NOTHING = {"rehearse", "simulate", "bench", "inspect-roster"}


@contextmanager
def throwaway_installation() -> Iterator[None]:
    """Point the settings, which are not loaded yet, away from the user's data and at an empty database in memory."""
    with tempfile.TemporaryDirectory(prefix="wyrdledger-") as folder:
        os.environ.update(WYRDLEDGER_DATA=folder, DATABASE_URL="sqlite://:memory:", WYRDLEDGER_URL="")
        yield


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(HELP)
        return
    if arguments in (["--version"], ["version"]):
        print("Wyrdledger", version("wyrdledger"))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe or a service's log sees each line at once, and a terminal without Unicode is no reason to crash.
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    # Not setdefault: a value left over from another Django project would run that project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
    stores_nothing = arguments[0] in STORE_NOTHING or arguments[:2] == ["packs", "check"]
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) == signal.SIG_DFL:  # under nohup it is ignored, and stays so
            signal.signal(stop, lambda number, _: sys.exit(128 + number))  # unwinds, as Ctrl+C does
    try:
        if arguments[0] == "demo" or (arguments[0] == "serve" and "--demo" in arguments):
            demo_site.enter()
        with throwaway_installation() if stores_nothing else leaving_one_file():
            execute_from_command_line(["wyrdledger", *arguments])
    except CannotStart as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)
