import json
import sys
from io import BytesIO
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.editor.sheets.files import LARGEST_FILE
from campaign.engine.errors import Refused
from rosters.exchange.inspecting import inspect


class Command(BaseCommand):
    help = "Print, as JSON, what importing a warband would find. It stores nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="A warband in any format that can be imported, or - for standard input.")

    def handle(self, *arguments: Any, file: str, **options: Any) -> None:
        try:
            with BytesIO(sys.stdin.buffer.read(LARGEST_FILE + 1)) if file == "-" else Path(file).open("rb") as source:
                found = inspect(source)
        except OSError as fault:
            raise CommandError(f"{file}: {fault.strerror}.") from None
        except Refused as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        self.stdout.write(json.dumps(found, indent=2))
