import secrets
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.management.base import CommandError
from django.db import transaction

from campaign.accounts.models import User
from campaign.commands import PlainCommand
from campaign.leagues.games import DEMO_USERS, DEMOS, find_simulations
from campaign.leagues.models import Campaign
from campaign.startup import prepare_database

find_simulations()


class Command(PlainCommand):
    help = "Fill an empty data folder with a league of each game in mid-season."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", help="for every demo user; otherwise one is made up and printed")
        parser.add_argument(
            "--packs", nargs="+", choices=list(DEMOS), metavar="PACK", help="of %(choices)s; otherwise all"
        )

    def handle(self, *arguments: Any, password: str | None, packs: list[str] | None, **more: Any) -> None:
        if password == "":
            raise CommandError("The password cannot be empty.")
        prepare_database()
        if User.objects.exists() or Campaign.objects.exists():
            raise CommandError(
                "This installation is in use already, and the demo needs an empty one. "
                "Set WYRDLEDGER_DATA to a new folder, for `demo` and then for `serve`."
            )
        made_up = secrets.token_urlsafe(9)
        self.stdout.write("Playing the first rounds of each league…")
        with transaction.atomic():
            hashed = make_password(password or made_up)
            users = {name: _user(name, hashed) for name in DEMO_USERS}
            # The home page lists the newest campaign first, and Mordheim's is the one to see first.
            for pack in reversed(dict.fromkeys(packs or DEMOS)):
                self.stdout.write(f"{DEMOS[pack](users)} is ready.")
        self.stdout.write("Start the server and sign in at /accounts/login/.")
        self.stdout.write(f"Users: {', '.join(DEMO_USERS)}")
        self.stdout.write(f"Password: {'the one you gave' if password else made_up}")


def _user(name: str, hashed: str) -> User:
    return User.objects.create(username=name, password=hashed, is_superuser=name == "admin", is_staff=name == "admin")
