from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.editor.publishing.folders import check_paths, packs_at
from campaign.editor.publishing.importing import import_pack, load_into_draft
from campaign.editor.publishing.versions import propose
from campaign.editor.workbench import house_draft
from campaign.engine.errors import PackError, Refused
from campaign.leagues.models import Campaign
from campaign.packs.models import PackVersion
from campaign.packs.store import latest_versions, shipped_folders
from campaign.packs.zips import as_zip, read_path
from campaign.startup import prepare_database


class Command(BaseCommand):
    help = "Check, export and import packs of rules."
    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        check = actions.add_parser("check", help="report every fault, by file and line; stores nothing")
        check.add_argument(
            "paths", nargs="*", type=Path, metavar="PATH", help="a folder, zip or file; default: the shipped packs"
        )
        export = actions.add_parser("export", help="write a stored pack as a folder or a zip")
        export.add_argument("pack", metavar="ID", help="a pack's id, or for its house rules a campaign's")
        export.add_argument("path", nargs="?", type=Path, metavar="PATH", help="a new folder or .zip; default: ./ID")
        export.add_argument("--number", type=int, metavar="N", help="which version; default: the newest")
        export.add_argument("--campaign", action="store_true", help="ID is a campaign's, as in its address")
        load = actions.add_parser("import", help="check a pack, and publish it as its next version")
        load.add_argument("path", type=Path, metavar="PATH", help="a folder, zip or file")
        load.add_argument("--note", default="", help="what has changed")
        load.add_argument("--campaign", metavar="ID", help="load house rules into this campaign's draft instead")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "check":
            return self.check_packs(options["paths"])
        prepare_database()
        try:
            if action == "export":
                return self.export(options["pack"], options["path"], options["number"], options["campaign"])
            return self.load(options["path"], options["note"], options["campaign"])
        except (PackError, Refused) as fault:
            raise CommandError(f"Nothing was stored.\n{fault}") from None

    def check_packs(self, paths: list[Path]) -> None:
        count, packs = 0, [pack for given in paths for pack in packs_at(given)] or shipped_folders()
        for path, faults in check_paths(packs):
            name = path if paths else path.name
            for fault in [*map(str, faults)] or ["no faults"]:
                self.stdout.write(f"{name}: {fault}")
            count += len(faults)
        if count:
            raise CommandError(f"{count} fault{'s' if count > 1 else ''}.")

    def export(self, id: str, path: Path | None, number: int | None, house_rules: bool) -> None:
        slug = house_draft(_campaign(id)).slug if house_rules else id
        versions = {
            version.number: version for version in PackVersion.objects.filter(slug=slug).defer("files", "parsed")
        }
        if not versions:
            packs = f"There is no pack “{id}”. There are: {', '.join(sorted(latest_versions()))}."
            raise CommandError("That campaign has published no house rules." if house_rules else packs)
        version = versions.get(max(versions) if number is None else number)
        if version is None:
            raise CommandError(f"There is no version {number}. The newest is {max(versions)}.")
        path = path or Path(slug)
        try:
            if path.exists() and not (path.is_dir() and not any(path.iterdir())):
                raise CommandError(f"{path} is there already. Name a new folder or zip.")
            if path.suffix.lower() == ".zip":
                path.write_bytes(as_zip(slug, version.files))
            else:
                path.mkdir(parents=True, exist_ok=True)
                for name, text in version.files.items():
                    (path / name).write_bytes(text.encode())
        except OSError as error:
            raise CommandError(f"Cannot write to {path}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {version} to {path}")

    def load(self, path: Path, note: str, campaign: str | None) -> None:
        files = read_path(path)
        if campaign is None:
            version, new = import_pack(files, note)
            return self.stdout.write(f"Published {version}." if new else f"Those files are {version} already.")
        draft = house_draft(_campaign(campaign))
        if propose(draft).is_new:
            raise Refused("That campaign's draft has changes that would be lost. Publish or discard them first.")
        load_into_draft(draft, files, draft.revision)
        return self.stdout.write(f"Loaded into the draft of {draft.campaign}. An organiser can now publish it.")


def _campaign(slug: str) -> Campaign:
    if campaign := Campaign.objects.filter(slug=slug).first():
        return campaign
    raise CommandError(f"There is no campaign “{slug}”. Its id is in its address, after /campaigns/.")
