import json
import sys
from io import BytesIO
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.engine.errors import Refused
from campaign.hosting.commands import PlainCommand, path
from campaign.spreadsheets.workbooks import LARGEST_FILE
from rosters.import_export.inspecting import inspect


class Command(PlainCommand):
    help = "Print, as JSON, what importing a warband would find. It stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="a warband in any format that can be imported, or - for standard input"
        )

    def handle(self, *arguments: Any, file: str, **options: Any) -> None:
        try:
            with BytesIO(sys.stdin.buffer.read(LARGEST_FILE + 1)) if file == "-" else path(file).open("rb") as source:
                found = inspect(source)
        except OSError as fault:
            raise CommandError(f"{file}: {fault.strerror}.") from None
        except Refused as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        self.stdout.write(json.dumps(found, indent=2))
