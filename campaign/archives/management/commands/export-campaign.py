from argparse import ArgumentParser
from typing import Any

from campaign.archives.campaigns.exporting import export_campaign
from campaign.archives.commanding import FileCommand, size_of
from campaign.archives.container import SUFFIX
from campaign.hosting.commands import path
from campaign.hosting.files import dated, new_file
from campaign.hosting.progress import Progress
from campaign.hosting.startup import prepare_database
from campaign.leagues.naming import campaign_named


class Command(FileCommand):
    help = "Write one campaign as an archive, secrets included, for another site to import."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="CAMPAIGN", help="as in its address")
        parser.add_argument("file", type=path, metavar="FILE", help="or a folder, in which it gets a dated name")
        parser.add_argument("--replace", action="store_true", help="write over FILE if it exists")

    def work(self, progress: Progress, options: dict[str, Any]) -> str:
        prepare_database()
        campaign = campaign_named(options["slug"])
        file = dated(options["file"], campaign.slug, SUFFIX) if options["file"].is_dir() else options["file"]
        with new_file(file, replace=options["replace"]) as out:
            export_campaign(campaign, out, progress=progress)
        return f"Saved {campaign} to {file} ({size_of(file)})."
