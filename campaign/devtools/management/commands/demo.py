import secrets
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.management.base import CommandError
from django.db import connection, transaction

from campaign.accounts.models import FirstAdminLink, User
from campaign.devtools.seasons import DEMO_USERS
from campaign.games import all_games
from campaign.hosting import demo_site
from campaign.hosting.commands import PlainCommand
from campaign.hosting.startup import check_database, prepare_database
from campaign.leagues.models import Campaign

DEMOS = {pack: make for game in all_games().values() for pack, make in game.demos.items()}


class Command(PlainCommand):
    help = "Make a league of each game in mid-season, in the demo's own folder or a new one in WYRDLEDGER_DATA."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", help="for every demo user; otherwise one is made up and printed")
        parser.add_argument(
            "--packs", nargs="+", choices=list(DEMOS), metavar="PACK", help="of %(choices)s; otherwise all"
        )

    def handle(self, *arguments: Any, password: str | None, packs: list[str] | None, **more: Any) -> None:
        if password == "":
            raise CommandError("The password cannot be empty.")
        check_database()
        _require_unused()
        prepare_database()
        made_up = secrets.token_urlsafe(9)
        self.stdout.write("Playing the first rounds of each league…")
        with transaction.atomic():
            hashed = make_password(password or made_up)
            users = {name: _user(name, hashed) for name in DEMO_USERS}
            # The home page lists the newest campaign first, and Mordheim's is the one to see first.
            for pack in reversed(dict.fromkeys(packs or DEMOS)):
                self.stdout.write(f"{DEMOS[pack](users)} is ready.")
        demo_site.mark(settings.DATA)
        place = settings.DATA if connection.vendor == "sqlite" else "the database in DATABASE_URL"
        self.stdout.write(f"The demo is in {place}.\n{_how_to_serve()}, and sign in at /accounts/login/.")
        self.stdout.write(f"Users: {', '.join(DEMO_USERS)}")
        self.stdout.write(f"Password: {'the one you gave' if password else made_up}")


def _how_to_serve() -> str:
    same = "" if demo_site.own_folder() == settings.DATA else " and the same WYRDLEDGER_DATA"
    return f"Start it with `./run --demo` (or `wyrdledger serve --demo`){same}"


def _require_unused() -> None:
    """Asked before any upgrade. A site that has printed its first admin's link is a real one, though still empty."""
    tables = connection.introspection.table_names()
    if not any(model._meta.db_table in tables and model.objects.exists() for model in (User, Campaign, FirstAdminLink)):
        return
    if demo_site.is_in(settings.DATA):
        raise CommandError(
            f"The folder {settings.DATA} has a demo already. {_how_to_serve()}. "
            "A new demo needs an empty one, so delete the folder first."
        )
    raise CommandError(
        "This installation is in use already, and the demo needs an empty one. "
        "Unset WYRDLEDGER_DATA, and the demo uses a folder and a database of its own."
    )


def _user(name: str, hashed: str) -> User:
    return User.objects.create(username=name, password=hashed, is_superuser=name == "admin", is_staff=name == "admin")
