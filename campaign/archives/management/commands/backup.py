from argparse import ArgumentParser
from typing import Any

from campaign.archives.backups.summary import summary
from campaign.archives.backups.writing import back_up
from campaign.archives.commanding import FileCommand, size_of
from campaign.archives.container import SUFFIX
from campaign.hosting.commands import path
from campaign.hosting.files import dated
from campaign.hosting.progress import Progress
from campaign.hosting.startup import check_database


class Command(FileCommand):
    help = "Save every account and campaign to one file. It is safe while the server runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=path, metavar="FILE", help="or a folder, in which it gets a dated name")
        parser.add_argument("--replace", action="store_true", help="write over FILE if it exists")

    def work(self, progress: Progress, options: dict[str, Any]) -> str:
        check_database()
        file = dated(options["file"], "wyrdledger", SUFFIX) if options["file"].is_dir() else options["file"]
        counts = back_up(file, progress, replace=options["replace"])
        return f"Saved {summary(counts)} to {file} ({size_of(file)}).\nKeep it private: it holds password hashes."
