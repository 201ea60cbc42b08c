from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.urls import reverse

from campaign.accounts.models import User
from campaign.archives.campaigns.importing import AlreadyHere, import_campaign
from campaign.archives.commanding import FileCommand
from campaign.archives.container import TooLarge
from campaign.editor.publishing.upgrading import upgrade_campaign
from campaign.engine.errors import Refused
from campaign.hosting.commands import path
from campaign.hosting.files import opened
from campaign.hosting.progress import Progress
from campaign.hosting.startup import prepare_database


class Command(FileCommand):
    help = "Check a campaign's archive, and add the campaign to this site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=path, metavar="FILE", help="a campaign's archive")
        parser.add_argument("--organiser", required=True, metavar="NAME", help="the account here that is to run it")
        parser.add_argument("--new-seat", action="store_true", help="if that is not the person who downloaded it")
        parser.add_argument("--copy", action="store_true", help="if the campaign is here already, add a separate copy")
        parser.add_argument(
            "--any-size", action="store_true", help="lift the limits on size, for a file that you trust"
        )

    def work(self, progress: Progress, options: dict[str, Any]) -> str:
        with opened(options["file"]) as stream:
            prepare_database()
            user = User.objects.named(options["organiser"]).filter(is_active=True).first()
            if user is None:
                raise Refused(f"There is no account “{options['organiser']}” here. Start the server and make it first.")
            try:
                member = import_campaign(
                    stream,
                    user,
                    same_seat=not options["new_seat"],
                    copy=options["copy"],
                    any_size=options["any_size"],
                    progress=progress,
                )
            except AlreadyHere as refusal:
                raise Refused(f"{refusal} Add --copy to import it as a separate campaign.") from None
            except TooLarge as refusal:
                raise Refused(f"{refusal} If you trust the file, add --any-size.") from None
        invites = settings.PUBLIC_URL + reverse("hand-out-seats", args=[member.campaign.slug])
        said = f"{member.campaign} is imported, and its log verifies. {user.username} hands out the seats at {invites}"
        return f"{said}\n{upgrade_campaign(member.campaign)}".rstrip()
