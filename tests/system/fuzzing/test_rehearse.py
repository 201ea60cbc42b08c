"""Any line sent to `rehearse` gets one line of JSON back, and stores nothing."""

import json

import pytest

from exploration.management.commands.rehearse import reply_to
from tests.support.junk import DEPTH, Findings, chance_for, spoil_document, spoil_text
from tests.system.fuzzing.visiting import watching_writes

FIGHTERS = [
    {"name": "Ulli", "type": "mercenary-captain", "items": ["sword"], "skills": []},
    {"name": "Lads", "type": "warrior", "count": 2},
]
REQUEST = {
    "pack": "empire-in-flames",
    "warband": {"type": "reikland", "gold": 10, "treasure": 1, "alignment": "good", "fighters": FIGHTERS},
    "out_of_action": ["Lads"],
    "encounters": ["1 1 1"],
    "dice": [3, 4],
    "then": 4,
    "answers": [0, 0],
}


@pytest.mark.django_db
def test_junk_in_a_request(tmp_path, monkeypatch):
    (folder := tmp_path / "an" / "empty" / "folder").mkdir(parents=True)
    monkeypatch.chdir(folder)  # a pack can be named by its path
    findings, chance = Findings(), chance_for("rehearse")
    assert "fighters" in reply_to(json.dumps(REQUEST))
    for turn in range(40 * DEPTH):
        request, how = spoil_document(REQUEST, chance)
        line, how = (json.dumps(request), how) if turn % 4 else spoil_text(json.dumps(REQUEST), chance)
        with findings.trying(how), watching_writes() as written:
            reply = json.loads(json.dumps(reply_to(line)))
            assert (reply.get("error") or reply.get("question") or "fighters" in reply) and not written
    findings.require_none()
