"""The examples in docs/packs.md, and docs/verbs.md."""

import json
import re
from io import StringIO

from django.core.management import call_command

from campaign.engine.packs.loading import build_pack, parse_files
from campaign.packs.checking import check_files
from exploration.management.commands.rehearse import reply_to
from tests.campaign.engine.shipped import ROOT, layers, play
from tests.campaign.engine.small_pack import giving

GUIDE = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
HEAD, EDITS, *PARTS = re.findall(r"```yaml\n(.*?)```", GUIDE, re.S)
FILES = {f"{place}.yaml": text for place, text in enumerate([HEAD, *PARTS])}
FERRY = [{"look_up": "exploration", "at": "'2 2'"}]


def test_the_examples_make_a_pack_that_plays_as_it_reads():
    assert check_files(FILES, layers("empire-in-flames")) == []
    pack = build_pack([*layers("empire-in-flames"), parse_files(FILES)])
    assert pack.items["light-armour"].cost == 10
    assert "walking-on" not in pack.rulings
    assert play(FERRY, giving("0"), pack).roster.purse["gold"] == 95
    assert play(FERRY, giving("1", 6, 2, 3), pack).roster.purse["gold"] == 125
    cursed = play(FERRY, giving("2"), pack)
    assert cursed.sheet.characteristic(cursed.roster.warriors[0], "T") == 2
    assert play([*FERRY, {"fire": "after battle"}], giving("2", 6), pack).roster.effects == []
    assert play([{"run": "pay-toll", "with": {"toll": "30"}}], pack=pack).roster.purse["gold"] == 70


def test_the_edits_hold_in_their_setting_only():
    assert check_files({"edits.yaml": EDITS}, layers("empire-in-flames")) == []
    farmhouse = [{"look_up": "exploration", "at": "'1 1'"}]
    empire, city = (
        build_pack([*layers(id), parse_files({"e.yaml": EDITS})]) for id in ("empire-in-flames", "mordheim")
    )
    assert play(farmhouse, giving(3, 4), empire).roster.purse["gold"] == 107
    assert city.numbers["resale_percent"] == 25
    assert city.tables == build_pack(layers("mordheim")).tables


def test_the_rehearsal(db):
    [request] = re.findall(r"```json\n(.*?)```", GUIDE, re.S)
    assert reply_to(json.dumps(json.loads(request)))["gold"] == 17


def test_the_verb_reference_is_current():
    made = StringIO()
    call_command("verbs", stdout=made)
    stored = (ROOT / "docs" / "verbs.md").read_text(encoding="utf-8")
    assert stored == made.getvalue(), "run: python manage.py verbs > docs/verbs.md"
