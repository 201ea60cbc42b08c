import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from importlib.util import find_spec
from io import StringIO
from ipaddress import IPv4Address
from typing import Any

import segno
from django.conf import settings
from django.contrib.auth.hashers import check_password
from django.db import connection
from django.urls import reverse

from campaign.accounts.first_admin import issue_token
from campaign.accounts.models import User
from campaign.archives.backups.schedule import Schedule
from campaign.devtools.seasons import DEMO_USERS
from campaign.editor.publishing.upgrading import upgrade_campaigns
from campaign.hosting import demo_site, network, server, startup
from campaign.hosting.commands import PlainCommand
from campaign.hosting.environment import CannotStart

MOST_WORKERS = 32
HIDDEN_IN_WSL = (
    "Phones cannot reach that address yet: WSL has a network of its own. In WSL Settings, set the networking mode to "
    "Mirrored, and allow this port in the firewall. Then run `wsl --shutdown`, and start again."
)


def from_one_to(highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= highest):
            raise ArgumentTypeError(f"give a whole number from 1 to {highest}")
        return int(text)

    return number


def ipv4_address(text: str) -> str:
    try:
        return str(IPv4Address(text))
    except ValueError:
        raise ArgumentTypeError(f"give an IPv4 address, such as {network.EVERY_INTERFACE}") from None


def qr_code(url: str) -> str:
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    return drawing.getvalue().rstrip("\n")


def refuse_demo_admin() -> None:
    """The demo's accounts can reach a real site in a backup, and 0.1.0 put them there itself."""
    admins = User.objects.filter(username__in=DEMO_USERS, is_superuser=True, is_active=True)
    for name, hashed in admins.values_list("username", "password"):
        if check_password(demo_site.PUBLISHED_PASSWORD, hashed):
            raise CannotStart(
                f"The admin “{name}” has the demo's password, which anyone can look up, so this site is not opened "
                f"to other devices.\nRun `wyrdledger changepassword {name}`, and start it again. "
                "To show the demo on phones, run `wyrdledger demo` and then `wyrdledger serve --demo --lan`."
            )


class Command(PlainCommand):
    help = "Bring the database up to date, and serve the site and back it up daily until Ctrl+C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=from_one_to(65535), default=8000, metavar="N", help="default: 8000")
        reach = parser.add_mutually_exclusive_group()
        reach.add_argument("--lan", action="store_true", help="let phones on the same wifi in, and show a QR code")
        reach.add_argument(
            "--listen",
            type=ipv4_address,
            default=network.LOOPBACK,
            metavar="ADDRESS",
            help="for a container, or a proxy on another machine; default: %(default)s",
        )
        reach.add_argument("--dev", action="store_true", help="reload when the code changes, and show tracebacks")
        parser.add_argument(
            "--workers", type=from_one_to(MOST_WORKERS), default=1, metavar="N", help="processes; default: 1"
        )
        parser.add_argument("--demo", action="store_true", help="serve what `demo` made, and not the real site")

    def handle(
        self, *args: Any, port: int, lan: bool, listen: str, workers: int, demo: bool, dev: bool, **more: Any
    ) -> None:
        if dev and settings.PUBLIC_URL:
            raise CannotStart("--dev shows tracebacks, so it is for this computer only. Unset WYRDLEDGER_URL.")
        if dev and not find_spec("watchfiles"):
            raise CannotStart("--dev needs the development tools. In a clone, `./run serve --dev` installs them.")
        # The workers read their settings afresh, from the environment.
        os.environ["WYRDLEDGER_DEV"] = "on" if dev else ""
        if demo and not demo_site.is_in(settings.DATA):
            raise CannotStart(f"There is no demo in {settings.DATA}. Make one with `wyrdledger demo`.")
        lan_urls = [f"http://{address}:{port}" for address in network.lan_addresses()] if lan else []
        if lan and not lan_urls:
            raise CannotStart("This computer is on no network. Join the wifi and try again, or leave out --lan.")
        if listen != network.LOOPBACK and not settings.PUBLIC_URL:
            raise CannotStart("With --listen, set WYRDLEDGER_URL to the address that players will open.")
        address = network.EVERY_INTERFACE if lan else listen
        network.require_free_port(address, port)
        os.environ["WYRDLEDGER_LAN_URLS"] = " ".join(lan_urls)

        startup.prepare_database()
        for said in upgrade_campaigns():
            self.stdout.write(said)
        if not dev:
            startup.collect_static_files()
        if (address != network.LOOPBACK or settings.PUBLIC_URL) and not demo_site.is_in(settings.DATA):
            refuse_demo_admin()
        greeting = self.greeting(address, port, lan_urls)
        connection.close()
        backups = Schedule()

        def when_ready() -> None:
            backups.start()
            self.stdout.write(greeting)

        try:
            server.serve(address, port, workers, reload=dev, when_ready=when_ready)
        finally:
            backups.stop()

    def greeting(self, address: str, port: int, lan_urls: list[str]) -> str:
        url = settings.PUBLIC_URL or f"http://{network.LOOPBACK}:{port}"
        kept = f"Data folder: {settings.DATA}"
        if connection.vendor == "postgresql":
            kept += f"\nDatabase: {connection.settings_dict['NAME']} on PostgreSQL"
        paragraphs = [f"Wyrdledger is running at {url}/\n{kept}"]
        if demo_site.is_in(settings.DATA):
            paragraphs.append("This is the demo. Keep no real campaign in it.")
        if lan_urls:
            # An https site sends every other address on to its own.
            best, *others = [settings.PUBLIC_URL] if settings.BEHIND_PROXY else lan_urls
            paragraphs.append(f"Phones on the same wifi can open {best}/ or scan this:\n{qr_code(best + '/')}")
            if others:
                paragraphs.append(f"If they cannot reach it, try {' or '.join(others)}")
            if network.is_hidden_in_wsl():
                paragraphs.append(HIDDEN_IN_WSL)
        elif address != network.LOOPBACK:
            paragraphs.append(f"It listens on {address}, port {port}.")
        elif not settings.PUBLIC_URL:
            paragraphs.append("Only this computer can reach it. Add --lan to let phones on the same wifi in.")
        if token := issue_token():
            link = url + reverse("first-admin", args=[token])
            paragraphs.append(f"Open this link to make the first admin. It works once:\n  {link}")
        return "\n\n".join([*paragraphs, "Press Ctrl+C to stop."])
