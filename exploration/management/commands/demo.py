import secrets
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from campaign.accounts.models import User
from campaign.leagues.models import Campaign
from campaign.startup import prepare_database
from exploration.simulation.demo import make_demo, usernames


class Command(BaseCommand):
    help = "Fill an empty data folder with a league in mid-season."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", help="for every demo user; otherwise one is made up and printed")

    def handle(self, *arguments: Any, password: str | None, **more: Any) -> None:
        if password == "":
            raise CommandError("The password cannot be empty.")
        prepare_database()
        if User.objects.exists() or Campaign.objects.exists():
            raise CommandError(
                "This installation is in use already, and the demo needs an empty one. "
                "Set WYRDLEDGER_DATA to a new folder, for `demo` and then for `serve`."
            )
        made_up = secrets.token_urlsafe(9)
        self.stdout.write("Playing the first rounds of a league…")
        with transaction.atomic():
            campaign = make_demo(make_password(password or made_up))
        self.stdout.write(f"{campaign} is ready. Start the server and sign in at /accounts/login/.")
        self.stdout.write(f"Users: {', '.join(usernames())}")
        self.stdout.write(f"Password: {'the one you gave' if password else made_up}")
