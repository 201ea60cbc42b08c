"""What this app's commands share."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError
from django.template.defaultfilters import filesizeformat

from campaign.archives.tables import first_line
from campaign.engine.errors import Refused
from campaign.hosting.commands import OF_DJANGO, PlainCommand
from campaign.hosting.progress import Progress


def size_of(file: Path) -> str:
    return filesizeformat(file.stat().st_size).replace("\xa0", " ")


class FileCommand(PlainCommand):
    suppressed_base_arguments = OF_DJANGO

    def work(self, progress: Progress, options: dict[str, Any]) -> str:
        """Returns what to say at the end."""
        raise NotImplementedError

    def handle(self, *arguments: Any, **options: Any) -> None:
        progress = Progress(self.stderr if options["verbosity"] else None)
        try:
            outcome = self.work(progress, options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        except DatabaseError as error:
            raise CommandError(f"The database failed, and its data is as it was: {first_line(error)}") from error
        finally:
            progress.close()
        if options["verbosity"]:
            self.stdout.write(outcome)
