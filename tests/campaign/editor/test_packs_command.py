import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaign.editor.workbench import Workbench, house_draft
from tests.support.league import League
from tests.support.rule_changes import price

pytestmark = pytest.mark.slow

FENS = b"format: 1\r\nid: fens\r\nname: The Fens\r\nextends: mordheim\r\n"


@pytest.fixture
def packs(monkeypatch):
    monkeypatch.setattr("campaign.editor.management.commands.packs.prepare_database", lambda: None)

    def run(*arguments):
        out = StringIO()
        call_command("packs", *map(str, arguments), stdout=out)
        return out.getvalue()

    return run


@pytest.fixture
def fens(tmp_path):
    (tmp_path / "fens").mkdir()
    (tmp_path / "fens/pack.yaml").write_bytes(FENS)
    return tmp_path / "fens"


def test_the_shipped_packs_pass_every_check_with_no_database(packs, settings):
    names = sorted(folder.name for folder in settings.SHIPPED_PACKS.iterdir() if folder.is_dir())
    assert packs("check").splitlines() == [f"{name}: no faults" for name in names]


def test_a_fault_is_told_by_file_and_line_and_nothing_is_stored(fens, tmp_path, settings):
    (fens / "prices.yaml").write_text("items:\n  sword:\n    category: mele\n")
    environment = os.environ | {"WYRDLEDGER_DATA": str(tmp_path / "data"), "DATABASE_URL": "not even a URL"}
    command = [sys.executable, settings.ASSETS / "manage.py", "packs", "check", fens]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, "CommandError: 1 fault.\n")
    assert "prices.yaml, line 3" in result.stdout
    assert "Did you mean “melee”?" in result.stdout
    assert not (tmp_path / "data").exists()


def test_an_item_that_nobody_may_use_is_a_warning_with_its_line(packs, fens):
    (fens / "items.yaml").write_text("items:\n  plate: {name: Plate, text: Heavy., category: armour, cost: 80}\n")
    sound, warning = packs("check", fens).splitlines()
    assert sound == f"{fens}: no faults"
    assert warning.startswith(f"{fens}: warning: items.yaml, line 2: items › plate: “Plate” is sold, but no warband")


def test_packs_in_one_folder_may_rest_on_each_other(packs, fens, tmp_path):
    (tmp_path / "bogs").mkdir()
    (tmp_path / "bogs/pack.yaml").write_text("format: 1\nid: bogs\nname: The Bogs\nextends: fens\n")
    assert packs("check", tmp_path).count("no faults") == 2
    for path in ("bogs", "nowhere"):
        with pytest.raises(CommandError, match="1 fault"):
            packs("check", tmp_path / path)


def test_import_and_export_round_trip(db, packs, fens, tmp_path):
    assert packs("import", fens) == "Published The Fens, version 1.\n"
    packs("export", "fens", tmp_path / "out")
    packs("export", "fens", tmp_path / "out.zip", "--number", 1)
    assert (tmp_path / "out/pack.yaml").read_bytes() == FENS
    assert "version 1 already" in packs("import", tmp_path / "out.zip")


def test_refusals_name_their_cause(db, packs, fens):
    for arguments, message in [
        (("export", "lustria", fens), "there already"),
        (("export", "moon"), "There is no pack “moon”"),
        (("export", "lustria", "--number", 9), "no version 9"),
        (("export", "--campaign", "moon"), "no campaign “moon”"),
        (("export",), "either a pack's id or --campaign"),
        (("export", "lustria", fens, "--campaign", "moon"), "either a pack's id or --campaign"),
        (("import", fens, "--campaign", "moon", "--note", "Lost"), "not allowed with"),
        (("export", "lustria", "--num", 1), "unrecognized arguments"),
        (("import", fens / "missing.zip"), "cannot be read"),
    ]:
        with pytest.raises(CommandError, match=message):
            packs(*arguments)


def test_house_rules_go_from_one_campaign_to_anothers_draft(packs, organiser, tmp_path):
    organiser.publish(price("sword", 7))
    other = League("Other", "o").campaign
    packs("export", "--campaign", organiser.campaign.slug, tmp_path / "ours")
    packs("import", tmp_path / "ours", "--campaign", other.slug)
    assert Workbench(house_draft(other)).pack.items["sword"].cost == 7
    with pytest.raises(CommandError, match="would be lost"):
        packs("import", tmp_path / "ours", "--campaign", other.slug)


def test_house_rules_are_exported_with_the_path_before_the_flag_or_with_none(packs, organiser, tmp_path, monkeypatch):
    slug = organiser.campaign.slug
    with pytest.raises(CommandError, match="published no house rules"):
        packs("export", "--campaign", slug)
    organiser.publish(price("sword", 7))
    monkeypatch.chdir(tmp_path)
    packs("export", "ours", "--campaign", slug)
    packs("export", "--campaign", slug)
    for folder in ("ours", f"{slug}-house-rules"):
        assert (tmp_path / folder / "edits.yaml").read_text() == organiser.draft.text
