from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaign.editor.publishing.folders import check_paths, packs_at
from campaign.editor.publishing.importing import import_pack, load_into_draft
from campaign.editor.publishing.versions import propose
from campaign.editor.workbench import house_draft
from campaign.engine.errors import PackError, Refused
from campaign.hosting.commands import PlainCommand, path
from campaign.hosting.startup import prepare_database
from campaign.leagues.naming import campaign_named
from campaign.packs.models import PackVersion
from campaign.packs.store import latest_versions, shipped_folders
from campaign.packs.zips import as_zip, read_path

EXPORT = "%(prog)s [-h] (ID | --campaign CAMPAIGN) [PATH] [--number N]"


class Command(PlainCommand):
    help = "Check, export and import packs of rules."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_action = partial(parser.add_subparsers(dest="action", required=True).add_parser, allow_abbrev=False)
        check = add_action("check", help="report every fault, by file and line; stores nothing")
        check.add_argument(
            "paths", nargs="*", type=path, metavar="PATH", help="a folder, zip or file; default: the shipped packs"
        )
        export = add_action("export", help="write a stored pack as a folder or a zip", usage=EXPORT)
        export.add_argument("pack", nargs="?", metavar="ID", help="a pack's id")
        export.add_argument("path", nargs="?", type=path, metavar="PATH", help="a new folder or .zip; default: ./ID")
        export.add_argument("--campaign", help="write the house rules of this campaign, named as in its address")
        export.add_argument("--number", type=int, metavar="N", help="which version; default: the newest")
        load = add_action("import", help="check a pack, and publish it as its next version")
        load.add_argument("path", type=path, metavar="PATH", help="a folder, zip or file")
        aim = load.add_mutually_exclusive_group()  # a draft gets its note when it is published
        aim.add_argument("--note", default="", metavar="TEXT", help="what has changed")
        aim.add_argument("--campaign", help="load house rules into the draft of this campaign, named as in its address")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "check":
            return self.check_packs(options["paths"])
        prepare_database()
        if action == "export":
            return self.export(options["pack"], options["path"], options["number"], options["campaign"])
        try:
            return self.load(options["path"], options["note"], options["campaign"])
        except (PackError, Refused) as fault:
            raise CommandError(f"Nothing was stored.\n{fault}") from None

    def check_packs(self, paths: list[Path]) -> None:
        count, packs = 0, [pack for given in paths for pack in packs_at(given)] or shipped_folders()
        for pack, faults, warnings in check_paths(packs):
            name = pack if paths else pack.name
            for fault in [*map(str, faults)] or ["no faults"]:
                self.stdout.write(f"{name}: {fault}")
            for warning in warnings:
                self.stdout.write(f"{name}: warning: {warning}")
            count += len(faults)
        if count:
            raise CommandError(f"{count} fault{'s' if count > 1 else ''}.")

    def export(self, slug: str | None, to: Path | None, number: int | None, campaign: str | None) -> None:
        if campaign is not None and to is None:  # --campaign stands for ID, so a lone argument is the path
            to = path(slug or f"{campaign}-house-rules")
            slug = house_draft(campaign_named(campaign)).slug
        elif campaign is not None or slug is None:
            raise CommandError("Give either a pack's id or --campaign, and then the path if you want one.")
        versions = {
            version.number: version for version in PackVersion.objects.filter(slug=slug).defer("files", "parsed")
        }
        if not versions:
            packs = f"There is no pack “{slug}”. There are: {', '.join(sorted(latest_versions()))}."
            raise CommandError("That campaign has published no house rules." if campaign else packs)
        version = versions.get(max(versions) if number is None else number)
        if version is None:
            raise CommandError(f"There is no version {number}. The newest is {max(versions)}.")
        to = to or Path(slug)
        try:
            if to.exists() and not (to.is_dir() and not any(to.iterdir())):
                raise CommandError(f"{to} is there already. Name a new folder or zip.")
            if to.suffix.lower() == ".zip":
                to.write_bytes(as_zip(slug, version.files))
            else:
                to.mkdir(parents=True, exist_ok=True)
                for name, text in version.files.items():
                    (to / name).write_bytes(text.encode())
        except OSError as error:
            raise CommandError(f"Cannot write to {to}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {version} to {to}")

    def load(self, source: Path, note: str, campaign: str | None) -> None:
        files = read_path(source)
        if campaign is None:
            version, new = import_pack(files, note)
            return self.stdout.write(f"Published {version}." if new else f"Those files are {version} already.")
        draft = house_draft(campaign_named(campaign))
        if propose(draft).is_new:
            raise Refused("That campaign's draft has changes that would be lost. Publish or discard them first.")
        load_into_draft(draft, files, draft.revision)
        return self.stdout.write(f"Loaded into the draft of {draft.campaign}. An organiser can now publish it.")
