import sqlite3
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError, connection

from campaign.archives.backups.restoring import restore
from campaign.archives.backups.summary import summary
from campaign.archives.commanding import FileCommand
from campaign.editor.publishing.upgrading import upgrade_campaigns
from campaign.engine.errors import Refused
from campaign.hosting.commands import path
from campaign.hosting.files import opened
from campaign.hosting.progress import Progress
from campaign.hosting.startup import check_database, prepare_database

CORRUPT = (
    "The database {} is itself damaged, so no safety copy can be made, and nothing was restored. "
    "Stop the server, move that file and any -wal and -shm beside it out of the folder, and restore again."
)


class Command(FileCommand):
    help = "Load a backup into this site's database, SQLite or PostgreSQL. It is safe while the server runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=path, metavar="FILE", help="a backup, or a copy of an SQLite database")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="put it in place of the accounts and campaigns that are here, after making a safety copy",
        )

    def work(self, progress: Progress, options: dict[str, Any]) -> str:
        with opened(options["file"]) as stream:
            try:
                check_database()
                done = restore(stream, progress, replace=options["replace"], prepare=prepare_database)
            except (CommandError, DatabaseError) as error:
                # SQLite reports a corrupt file, and nothing else, with this very class.
                if type(error.__cause__) in (DatabaseError, sqlite3.DatabaseError):
                    raise Refused(CORRUPT.format(connection.settings_dict["NAME"])) from error
                raise
        when = f", as of {done.header.made[:16].replace('T', ' ')} UTC" if done.header.made else ""
        said = f"Restored {summary(done.counts)}{when}. Everyone signs in again."
        said = "\n".join([said, *upgrade_campaigns()])  # a server that is running will not
        return f"{said}\nTo take that back, restore {done.safety_copy}" if done.safety_copy else said
