"""Keeping the demo, whose password is in the README, apart from the real site."""

import os
from pathlib import Path

import platformdirs

from campaign.hosting.environment import CannotStart, default_folder

PUBLISHED_PASSWORD = "demo"
MARK = "demo.txt"


def own_folder() -> Path:
    return platformdirs.user_data_path("wyrdledger-demo", False)


def enter() -> None:
    """Point the settings, which are not loaded yet, at the demo's own folder, unless another is named."""
    if not (chosen := os.environ.get("WYRDLEDGER_DATA")):
        # Whatever else is set describes the real site.
        real = dict.fromkeys(["DATABASE_URL", "WYRDLEDGER_URL", "WYRDLEDGER_SECRET_KEY", "WYRDLEDGER_SMTP_HOST"], "")
        os.environ.update(real, WYRDLEDGER_BACKUP_COPIES="", WYRDLEDGER_DATA=str(own_folder()))
    elif Path(chosen).expanduser().resolve() == default_folder().resolve():
        raise CannotStart(
            f"{chosen} is the real site's data folder. Unset WYRDLEDGER_DATA, and the demo uses a folder of its own."
        )


def mark(folder: Path) -> None:
    (folder / MARK).write_text("This folder holds Wyrdledger's demo. Keep no real campaign in it.\n")


def is_in(folder: Path) -> bool:
    return (folder / MARK).is_file() and folder.resolve() != default_folder().resolve()
