"""Importing and exporting through the pages, and playing on afterwards."""

import csv
import json
from io import BytesIO, StringIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from openpyxl import load_workbook

from campaign.devtools.seasons import Trial
from campaign.leagues.acting import acting
from campaign.leagues.operations.undo import undo
from campaign.ledger.verifying import verify_chain
from exploration.expeditions.game import ExpeditionGame
from exploration.expeditions.rules import troops
from exploration.expeditions.rules.schema import Troop
from exploration.simulation.players import RandomPlayer, fight
from rosters.import_export.description import Mention
from rosters.import_export.forms import sealed
from rosters.import_export.matching.catalogue import key_of
from rosters.models import Warband
from rosters.store import find_warband
from tests.factories import MemberFactory, OrganiserFactory, UserFactory
from tests.rosters.import_export.files import BUILDER, MOLE_MEN, TOOLHEIM, WYRDCRY, without_ids
from tests.rosters.import_export.pages import bring, confirm, send
from tests.support.club import browser_of
from tests.support.league import Band


def test_a_preview_stores_nothing_and_the_import_is_one_flagged_entry(league):
    before = league.campaign.chain.entries.count()
    page = send(league.player, file=SimpleUploadedFile("watch.yml", TOOLHEIM.encode("utf-16")))
    assert "“Halbred” is taken to be Halberd." in page.text and not Warband.objects.exists()
    band = bring(league.player, TOOLHEIM)
    entry, entrant = band.last_entry, band.warband.entrant
    assert league.campaign.chain.entries.count() == before + 1
    assert entry.flagged and "Home-made items: Brass Key." in entry.payload
    assert (entrant.player, entrant.status, entrant.rating, band.gold) == (league.player, "active", 82, 34)


def test_a_double_tap_imports_once_and_an_organiser_can_undo_it(league):
    for source in [sealed(TOOLHEIM)] * 2:
        band = bring(league.player, TOOLHEIM, key="once", source=source, **{"band-name": "The Watch"})
    assert Warband.objects.count() == 1
    with acting(league.organiser) as operation:
        undo(operation, [number := band.last_entry.number], "the import", "Wrong file", [number])
    assert not Warband.objects.exists()


def test_the_cost_of_a_home_made_type_can_be_corrected(league):
    assert 'name="w2-cost"' in send(league.player, text=MOLE_MEN).text
    band = bring(league.player, MOLE_MEN, **{"w2-cost": "17"})
    assert band.sheet.type.fighters["home-made-digger"].cost == 17


def test_corrections(league):
    corrections = {
        "band-name": "The Watch",
        "band-purse-gold": "70",
        f"as-{key_of(Mention('Brass Key', 'item'))}": "item:lucky-charm",
        f"as-{key_of(Mention('Halbred', 'item'))}": "item:spear",
        "w0-traits": "Leg Wound\r\nSprint",
        "w1-type": "own:champion",
        "w1-profile": "",
        "w1-rank": "leader",
        "w2-rank": "left-out",
        "w3-count": "4",
        "w3-gear": "2 × Dagger",
    }
    band = bring(league.player, TOOLHEIM, **corrections)
    roster = band.sheet.roster
    assert (roster.name, band.gold, band.gear()) == ("The Watch", 70, ["lantern", "lantern", "lucky-charm"])
    assert (roster.leader.name, roster.leader.type, band.gear(roster.leader)) == ("Pim", "champion", ["spear"])
    assert band.one("mercenary-captain").skills == ["sprint"] and len(roster.effects) == 1
    assert (band.one("warrior").count, band.gear(band.one("warrior"))) == (4, ["dagger", "dagger"])
    assert len(roster.warriors) == 3 and "Gorm (Pit Fighter)" in roster.notes and not band.last_entry.flagged


def test_another_type_is_shown_before_it_is_imported(league):
    page = confirm(league.player, TOOLHEIM, **{"band-type": "marienburg"})
    assert "matched afresh" in page.text and not Warband.objects.exists()
    band = bring(league.player, TOOLHEIM, **{"band-type": "marienburg", "type_shown": "marienburg"})
    assert band.warband.type == "marienburg"


@pytest.mark.parametrize(
    ("field", "value", "told"),
    [
        ("w0-profile", "M4 Luck3", "is no score of a characteristic"),
        ("band-purse-gold", "-4", "greater than or equal to 0"),
        ("w0-gear", "99 × Sword", "at most 60 items"),
        ("band-name", "The Gilded Halberds", "already has a warband called"),
    ],
)
def test_a_correction_that_cannot_be_made_is_kept_on_the_page(league, draft, field, value, told):
    page = confirm(league.player, TOOLHEIM, **{field: value, "w1-name": "Pimmel"})
    assert told in page.text and value in page.text and "Pimmel" in page.text and Warband.objects.count() == 1


def test_a_refused_file_comes_back_as_text(league):
    page = send(league.player, file=SimpleUploadedFile("a.yml", TOOLHEIM.replace("34", "lots").encode()))
    assert "Line 2, gc" in page.text and "Ulla Brandt" in page.text


def test_a_file_for_another_game_is_refused(league):
    assert (
        "That file is for Wyrdcry, and this campaign plays Mordheim"
        in send(league.player, text=json.dumps(WYRDCRY)).text
    )


def comes_back_equal(band, setting):
    elsewhere = OrganiserFactory(user=band.member.user, name="Elsewhere", setting=setting)
    copy = bring(elsewhere, band.get("warband-file", "json").text)
    assert without_ids(copy.sheet.roster) == without_ids(band.sheet.roster)
    ours, theirs = (find_warband(each.campaign, each.warband.uuid).entrant for each in (band, copy))
    assert (ours.kind, ours.description, ours.rating) == (theirs.kind, theirs.description, theirs.rating)
    assert verify_chain(elsewhere.campaign.chain) is None
    return copy


OUTLANDERS = WYRDCRY | {"name": "Outlanders", "factionId": "sky-pirates"}
OUTLANDERS["fighters"] = [{"fighterId": "sky-lord", "customName": "Vane"}, *[{"fighterId": "deckhand"}] * 3]


@pytest.mark.parametrize(
    ("setting", "files"),
    [("empire-in-flames", [MOLE_MEN, json.dumps(BUILDER)]), ("wyrdcry", [*map(json.dumps, (OUTLANDERS, WYRDCRY))])],
    ids=["mordheim", "wyrdcry"],
)
def test_imported_warbands_play_on_and_their_exports_come_back_equal(db, setting, files):
    organiser = OrganiserFactory(user__username="olga", name="League", setting=setting)
    members = [organiser, MemberFactory(campaign=organiser.campaign, user__username="rosa")]
    players = [RandomPlayer(member, Random(3)) for member in members]
    for player, text in zip(players, files, strict=True):
        player.warband = bring(player.member, text).warband
    fight(players)
    for player in players:
        band = Band(player.member, player.warband)
        assert band.warband.sequences.get(kind="post-battle").finished
        assert all(band.get(name).status_code == 200 for name in ("warband", "trading-post", "fallen"))
        comes_back_equal(band, setting)


TYPED_IN = troops.Recruit("", Troop(name="Ox", tier="core", abilities=["Stubborn"]), other_gear=["Yoke"])


def test_a_team_comes_back_equal_and_takes_no_spreadsheet(db):
    list(ExpeditionGame().simulate(Trial("expedition", 1, 1, ["empire"])))
    for team in list(Warband.objects.select_related("entrant__player")):
        band = Band(team.entrant.player, team)
        band.befall(lambda sheet: troops.enlist(sheet, TYPED_IN))
        copy = comes_back_equal(band, "expedition")
        assert copy.get("team").status_code == 200 and band.sheet.roster.name in band.get("export-warband").text
    assert "from its JSON export" in send(band.member, text=band.get("warband-file", "csv").text).text


def test_a_draft_comes_back_as_a_draft(league, draft):
    draft.hire("champion")
    copy = bring(league.rival, draft.get("warband-file", "json").text)
    copy.hire("youngblood")
    assert (copy.sheet.roster.name, copy.sheet.roster.status, copy.gold) == ("The Gilded Halberds 2", "draft", 450)


def test_text_for_a_chat(band):
    text = band.get("warband-file", "txt").text
    assert text.startswith("The Gilded Halberds (Reikland Mercenaries)\nGold 290 · ")
    assert (
        "Kurt Adler (Mercenary Captain, leader, 20 XP)\nM4 WS4 BS4 S3 T3 W1 I4 A1 Ld8\nEquipment: Dagger; Sword" in text
    )
    assert "Kurt Adler" in band.get("export-warband").text


def test_spreadsheets_keep_a_formula_as_text_and_read_back(league, band):
    band.describe_warrior(band.one("champion").id, name="=1+1", notes="@SUM(A1)")
    files = {ending: band.get("warband-file", ending).content for ending in ("csv", "xlsx")}
    assert ["'=1+1", "Champion"] in [row[:2] for row in csv.reader(StringIO(files["csv"].decode()))]
    cells = [cell for row in load_workbook(BytesIO(files["xlsx"])).active.iter_rows() for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"} and "=1+1" in [cell.value for cell in cells]
    for ending, content in files.items():
        arrival = send(league.rival, file=SimpleUploadedFile(f"a.{ending}", content)).context["arrival"]
        champion = arrival.sheet.roster.warriors[1]
        assert (champion.name, champion.notes, arrival.sheet.rating) == ("=1+1", "@SUM(A1)", band.sheet.rating)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_template_imports_with_nothing_in_doubt(league, ending):
    template = browser_of(league.player.user).get(reverse("warband-template", args=[league.campaign.slug, ending]))
    arrival = send(league.player, file=SimpleUploadedFile("template", template.content)).context["arrival"]
    assert (arrival.warnings, arrival.irregular, arrival.models("hero")) == ([], [], 1)


def test_someone_with_no_campaign_starts_one_from_the_file(db):
    client, url = browser_of(UserFactory(username="nils")), reverse("import-anywhere")
    where = client.post(url, {"key": "a", "text": TOOLHEIM}).context
    assert list(where["settings"]) == ["mordheim", "empire-in-flames", "lustria"] and not where["campaigns"]
    assert "no such setting" in client.post(url, {"key": "x", "source": where["source"], "setting": "gone"}).text
    page = client.post(url, {"key": "b", "source": where["source"], "setting": "lustria"}, follow=True)
    assert page.context["roster"].name == "The Tallow Street Watch"
    assert [each.setting for each in client.post(url, {"key": "c", "text": TOOLHEIM}).context["campaigns"]] == [
        "lustria"
    ]


def test_inspect_roster_needs_no_database(tmp_path):
    (file := tmp_path / "watch.yml").write_text(TOOLHEIM)
    call_command("inspect-roster", str(file), stdout=(out := StringIO()))
    found = json.loads(out.getvalue())
    expected = {"type": "Reikland Mercenaries", "heroes": 2, "hired_swords": 1, "henchmen": 3, "gold": 34}
    assert found | expected | {"treasure": 2, "rating": 82, "rating_without_hired_swords": 57} == found
    assert "Home-made items: Brass Key." in found["warnings"]
    with pytest.raises(CommandError, match="No such file"):
        call_command("inspect-roster", str(tmp_path / "none"))
