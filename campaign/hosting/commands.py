"""What every command has in common."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

OF_DJANGO = {"--version", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color"}


def path(text: str) -> Path:
    return Path(text).expanduser()


class PlainCommand(BaseCommand):
    """Its help lists only its own flags. None can be abbreviated, or adding a flag would break someone's script."""

    requires_system_checks = []
    suppressed_base_arguments = {*OF_DJANGO, "--verbosity"}

    def create_parser(self, prog_name: str, subcommand: str, **settings: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **settings)
