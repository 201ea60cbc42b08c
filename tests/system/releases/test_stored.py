"""What was stored with a release opens whole in every later one, and can be played on."""

import csv
import json
import lzma
from io import StringIO

import pytest
from django.apps import apps
from django.conf import global_settings
from django.core.management import call_command
from django.urls import reverse

from campaign import settings as real_settings
from campaign.accounts.models import User
from campaign.archives.backups.restoring import restore
from campaign.archives.campaigns.contents import archived_models
from campaign.editor.models import Notice
from campaign.editor.publishing import moving, pins, versions
from campaign.editor.publishing.importing import import_pack, load_into_draft
from campaign.editor.workbench import house_draft
from campaign.hosting.progress import Progress
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign, Entrant, Member
from campaign.ledger.verifying import verify_chain
from campaign.packs.store import latest_versions, rules_for
from campaign.packs.zips import read_path
from exploration.models import Sequence
from rosters.import_export.importing import import_warband
from rosters.import_export.preview import Preview
from rosters.import_export.reading import text_of
from rosters.store import find_warband, load_sheet
from tests.campaign.archives.files import Unpacked, take_in
from tests.factories import OrganiserFactory, UserFactory
from tests.support.club import browser_of
from tests.support.servers import Server, unused_port
from tests.system.releases.conftest import on_older_rules
from tests.system.releases.playing_on import play_on
from tests.system.releases.shown import roster_of, shown_in
from tests.system.releases.small_site import PASSWORD

pytestmark = pytest.mark.django_db
PAGES = ("", "standings/", "rounds/", "log/", "people/", "house-rules/")


@pytest.fixture(autouse=True)
def _real_settings_for_the_upgrade(monkeypatch):
    """An older file is brought forward in another process, on a data folder that the tests' settings would ignore."""
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "campaign.settings")


@pytest.fixture
def shown(release):
    return json.loads((release / "shown.json").read_text(encoding="utf-8"))


def restored(path):
    with path.open("rb") as stream:
        restore(stream, Progress(), replace=False, prepare=lambda: None)


def lay_out(release, data):
    data.mkdir()
    database = data / "wyrdledger.sqlite3"
    database.write_bytes(lzma.decompress((release / "database.sqlite3.xz").read_bytes()))
    return database


def holds(today, then):
    """A later release may add keys to a mapping."""
    if isinstance(then, dict):
        return all(key in today and holds(today[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(today) == len(then) and all(map(holds, today, then))
    return today == then


def assert_site_is_whole(release, shown):
    tables = Unpacked((release / "backup.wyrd").read_bytes()).tables
    for name, rows in tables.items():
        assert apps.get_model(name)._base_manager.count() >= len(rows), name
    assert sorted(Campaign.objects.values_list("chain__head", flat=True)) == sorted(
        chain["head"] for chain in tables["ledger.chain"]
    )
    assert {campaign.slug: shown_in(campaign) for campaign in Campaign.objects.all()} == shown
    assert [verify_chain(campaign.chain) for campaign in Campaign.objects.all()] == [None] * len(shown)


def test_the_backup_has_a_row_in_every_table_of_a_campaign(release):
    tables = Unpacked((release / "backup.wyrd").read_bytes()).tables
    assert [name for name in archived_models() if tables.get(name) == []] == []


def test_a_backup_opens_and_every_game_goes_on_and_moves_to_todays_rules(release, shown, settings, upgrade):
    restored(release / "backup.wyrd")
    upgrade("veteran_price: 2", "veteran_price: 3")  # so that there is always something to move to
    assert_site_is_whole(release, shown)
    settings.PASSWORD_HASHERS = getattr(real_settings, "PASSWORD_HASHERS", global_settings.PASSWORD_HASHERS)
    assert User.objects.get(username="ann").check_password(PASSWORD)
    for organiser in Member.objects.filter(role=Member.Role.ORGANISER):
        campaign, browser = organiser.campaign, browser_of(organiser.user)
        urls = [campaign.get_absolute_url() + page for page in PAGES]
        urls += [entrant.url_in(campaign) for entrant in Entrant.objects.filter(campaign=campaign)]
        urls += [each.get_absolute_url() for each in Sequence.objects.filter(campaign=campaign, finished=None)]
        assert [url for url in urls if browser.get(url, follow=True).status_code != 200] == []
        play_on(campaign)
        if (standing := pins.standing_of(campaign)).waits:
            with acting(organiser) as operation:
                moving.move(operation, pins.topped(standing.newest_site, standing.newest_house))
        assert verify_chain(campaign.chain) is None
    assert Campaign.objects.get(slug="mordheim").rules.numbers["veteran_price"] == 3


def test_a_database_is_upgraded_where_it_lies(release, shown, data, wyrdledger, tmp_path):
    database = lay_out(release, data)
    # Like `serve`, this brings the database up to date before it does its own work.
    done = wyrdledger("packs", "export", "the-marshes", str(tmp_path / "marshes"))
    assert done.returncode == 0, done.stderr
    assert read_path(tmp_path / "marshes") == read_path(release / "pack.zip")
    restored(database)
    assert_site_is_whole(release, shown)


def assert_plays_by_todays_shipped_rules(campaign):
    today = {version.slug: version.digest for version in latest_versions().values() if version.shipped}
    theirs = {version.slug: version.digest for version in pins.versions_of(campaign.packs) if version.shipped}
    assert theirs and theirs.items() <= today.items(), campaign
    assert verify_chain(campaign.chain) is None


@on_older_rules
def test_serving_a_stored_site_moves_its_campaigns_once_and_they_go_on(release, shown, data, environment):
    database, greetings = lay_out(release, data), []
    for _ in range(2):
        with Server(environment, unused_port()) as server:
            greetings.append(server.wait_for_greeting().greeting)
            server.process.terminate()
            assert server.finish()[0] == 0
    assert "has moved to the newest" in greetings[0] and "has moved" not in greetings[1]
    assert "stays on its rules" not in greetings[0]
    restored(database)
    for campaign in Campaign.objects.filter(closed=False, archived=False):
        assert_plays_by_todays_shipped_rules(campaign)
        for notice in Notice.objects.filter(member__campaign=campaign):
            browser = browser_of(notice.member.user)
            assert "An upgrade has updated the rules" in browser.get(campaign.get_absolute_url()).text
            page = browser.get(reverse("editor-move", args=[campaign.slug]), {"entry": notice.entry})
            assert page.context["impact"].differences and "Move back" in page.text
        play_on(campaign)
        assert verify_chain(campaign.chain) is None
    rules = Campaign.objects.get(slug="mordheim").rules  # the site's edits and its house rules
    assert (rules.items["sword"].cost, rules.numbers["resale_percent"]) == (12, 25)


@on_older_rules
def test_a_restore_by_command_moves_them_too(release, wyrdledger):
    assert "has moved to the newest shipped rules" in wyrdledger("restore", str(release / "backup.wyrd")).stdout


@on_older_rules
@pytest.mark.parametrize("by_command", [False, True])
def test_an_imported_campaign_moves_to_todays_shipped_rules(release, by_command, monkeypatch):
    file, user = release / "campaign-mordheim.wyrd", UserFactory(username="greta")
    if by_command:
        monkeypatch.setattr("campaign.archives.management.commands.import-campaign.prepare_database", lambda: None)
        call_command("import-campaign", str(file), organiser="greta")
    else:
        with file.open("rb") as archive:
            browser_of(user).post(reverse("import-campaign"), {"archive": archive, "same_seat": "on", "key": "once"})
    assert_plays_by_todays_shipped_rules(Campaign.objects.get())
    assert Notice.objects.filter(member__user=user, held=False).exists()


@pytest.mark.parametrize("slug", ["mordheim", "map"])
def test_an_archive_is_imported_and_goes_on(release, shown, slug):
    campaign = take_in((release / f"campaign-{slug}.wyrd").read_bytes()).campaign
    assert shown_in(campaign) == shown[slug]
    play_on(campaign)
    assert verify_chain(campaign.chain) is None


@pytest.mark.parametrize(
    ("slug", "setting", "ending"),
    [
        *(("mordheim", "mordheim", ending) for ending in ("json", "csv", "xlsx")),
        ("wyrdcry", "wyrdcry", "json"),
        ("expeditions", "expedition", "json"),
    ],
)
def test_an_exported_warband_comes_into_a_campaign_on_todays_rules(release, shown, slug, setting, ending):
    player = OrganiserFactory(user__username="ann", name="Elsewhere", setting=setting)
    with (release / f"warband-{slug}.{ending}").open("rb") as file:
        text, _ = text_of(file)
    with acting(player) as operation:
        warband = import_warband(operation, Preview(player.campaign, text, None).arrival)
    today = roster_of(load_sheet(player.campaign, find_warband(player.campaign, warband.uuid)))
    then = shown[slug]["rosters"][str(warband)]
    if ending != "json":  # a sheet leaves out the rules of home-made things, and so may change a figure
        for each in (today, then):
            each.update(rating=None, effects=None, warriors=sorted(each["warriors"]))
    assert today == then


def test_a_pack_and_edits_to_one_are_still_taken_in(release):
    for name in ("pack.zip", "site-edits.zip"):
        import_pack(read_path(release / name))
    organiser = OrganiserFactory(user__username="ann", name="Elsewhere", setting="the-marshes")
    draft = house_draft(organiser.campaign)
    load_into_draft(draft, read_path(release / "house-rules.zip"), draft.revision)
    proposal = versions.propose(versions.lock(house_draft(organiser.campaign)))
    rules = rules_for(tuple(versions.publish(proposal, "", proposal.stamp).stacks["the-marshes"]))
    assert [rules.items[id].cost for id in ("light-armour", "sword", "lantern")] == [10, 12, 5]
    assert rules.numbers["resale_percent"] == 25


def test_a_log_downloads_with_all_that_it_had(release):
    restored(release / "backup.wyrd")
    browser = browser_of(User.objects.get(username="organiser"))
    today, then = {}, {}
    for ending in ("json", "csv"):
        today[ending] = browser.get(f"/campaigns/mordheim/log/export.{ending}").getvalue().decode()
        then[ending] = (release / f"log.{ending}").read_bytes().decode()
    assert holds(json.loads(today["json"]), json.loads(then["json"]))
    old, new = (list(csv.reader(StringIO(each["csv"]))) for each in (then, today))
    assert [row[: len(old[0])] for row in new] == old
