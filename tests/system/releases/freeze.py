"""Keep what this release writes, for every later one to be tested on. docs/formats.md says when to run it."""

import argparse
import json
import lzma
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import django

HERE = Path(__file__).parent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="remake the files of a version that is not released yet")
    folder = HERE / version("wyrdledger")
    if not parser.parse_args().replace and folder.exists():
        parser.error(f"{folder} is there already. The files of a released version are never remade.")
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="")
    django.setup()
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, folder.name)
        made.mkdir()
        freeze(made)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(made, folder, copy_function=shutil.copyfile)
    print(f"Wrote {sum(path.stat().st_size for path in folder.iterdir()):,} bytes to {folder}")


def freeze(folder):
    from django.core.management import call_command
    from django.test import override_settings

    from campaign import settings as real
    from campaign.leagues.models import Campaign
    from tests.system.releases.shown import shown_in
    from tests.system.releases.small_site import fill_site
    from tests.system.releases.surface import surface

    call_command("migrate", verbosity=0)
    with override_settings(
        PASSWORD_HASHERS=getattr(real, "PASSWORD_HASHERS", django.conf.global_settings.PASSWORD_HASHERS)
    ):
        fill_site()
    call_command("verify")
    call_command("backup", folder / "backup.wyrd", verbosity=0)
    _copy_database(folder / "database.sqlite3.xz")
    for slug in ("mordheim", "map"):
        call_command("export-campaign", slug, folder / f"campaign-{slug}.wyrd", verbosity=0)
    call_command("packs", "export", "the-marshes", str(folder / "pack.zip"))
    call_command("packs", "export", "mordheim-edits", str(folder / "site-edits.zip"))
    call_command("packs", "export", "--campaign", "mordheim", str(folder / "house-rules.zip"))
    _download(folder)
    shown = {campaign.slug: shown_in(campaign) for campaign in Campaign.objects.all()}
    (folder / "shown.json").write_text(json.dumps(shown, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    (folder / "surface.txt").write_text("".join(f"{line}\n" for line in sorted(surface())), encoding="utf-8")


def _copy_database(path):
    from django.db import connection

    plain = path.with_suffix("")
    with closing(sqlite3.connect(plain)) as copy:
        connection.connection.backup(copy)
        copy.execute("VACUUM")
    path.write_bytes(lzma.compress(plain.read_bytes()))
    plain.unlink()


def _download(folder):
    from campaign.accounts.models import User
    from rosters.models import Warband
    from tests.support.club import browser_of

    browser = browser_of(User.objects.get(username="organiser"))
    files = {f"log.{ending}": f"/campaigns/mordheim/log/export.{ending}" for ending in ("json", "csv")}
    for warband in Warband.objects.filter(entrant__player__user__username="ann"):
        slug = warband.campaign.slug
        for ending in ("json", "csv", "xlsx") if slug == "mordheim" else ("json",):
            files[f"warband-{slug}.{ending}"] = f"/campaigns/{slug}/warbands/{warband.uuid}/export.{ending}"
    for name, url in files.items():
        response = browser.get(url)
        assert response.status_code == 200, url
        (folder / name).write_bytes(response.getvalue())


if __name__ == "__main__":
    main()
