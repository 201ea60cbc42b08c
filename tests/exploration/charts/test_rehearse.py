"""The `rehearse` command: one JSON request a line in, one JSON reply a line out."""

import io
import json

import pytest
from django.apps import apps
from django.core.management import call_command

pytestmark = pytest.mark.django_db

FIGHTERS = [
    {"name": "Kurt", "type": "mercenary-captain", "items": ["sword"]},
    {"name": "Otto", "type": "champion"},
    {"name": "Lads", "type": "warrior", "count": 5},
]
WARBAND = {"type": "reikland", "gold": 100, "treasure": 2, "fighters": FIGHTERS}
REQUEST = {"pack": "empire-in-flames", "warband": WARBAND, "then": 3}


@pytest.fixture
def replies(monkeypatch):
    # The test database is ready already.
    monkeypatch.setattr("exploration.management.commands.rehearse.prepare_database", lambda: None)

    def replies(*requests):
        lines = [each if isinstance(each, str) else json.dumps(REQUEST | each) for each in requests]
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
        call_command("rehearse", stdout=(out := io.StringIO()))
        return [json.loads(line) for line in out.getvalue().splitlines()]

    return replies


def test_the_warband_is_built_as_given_and_the_dice_come_first(replies):
    [reply] = replies({"encounters": ["1 1", "1 1"], "dice": [6]})
    assert (reply["gold"], reply["treasure"], reply["one_treasure_fetches"], reply["stash"]) == (109, 2, 35, [])
    fighters = [(each["name"], each["count"], each["experience"], each["items"]) for each in reply["fighters"]]
    assert fighters == [("Kurt", 1, 20, ["sword"]), ("Otto", 1, 8, []), ("Lads", 5, 0, [])]


def test_a_question_lists_only_the_open_options(replies):
    [reply] = replies({"encounters": ["3 3 3"]})
    assert reply == {"question": "What do you do?", "options": [{"label": "Stay for supper"}, {"label": "Walk on"}]}


def test_a_share_out_is_asked_a_point_at_a_time(replies):
    *questions, end = replies(*({"encounters": ["2 2 2"], "answers": [1, 0, 1][:count]} for count in (1, 2, 3)))
    heroes = [{"label": name, "fighter": name} for name in ("Kurt", "Otto")]
    assert [each["options"] for each in questions] == [heroes, heroes]
    assert ([each["experience"] for each in end["fighters"]], end["stash"]) == ([21, 9, 0], ["dagger", "dagger"])


def test_shops_buy_nothing_and_curses_are_marked(replies):
    [reply] = replies({"encounters": ["3 3 3 3", "4 4 4 4"], "answers": [0, 0], "then": 1})
    assert (reply["gold"], [each["name"] for each in reply["effects"] if each["curse"]]) == (100, ["Hag's curse"])


def test_those_out_of_action_roll_first_and_the_ring_brings_them_back(replies):
    fallen = {"out_of_action": ["Kurt", "Lads"], "then": 1}
    dead, healed = replies(fallen, fallen | {"encounters": ["5 5 5 5 5"], "answers": [0]})
    assert [each["name"] for each in dead["fighters"]] == ["Otto"]
    assert [(each["count"], each["leader"]) for each in healed["fighters"]] == [(1, True), (1, False), (5, False)]


def test_lustria_asks_for_a_search_leader_before_each_encounter(replies):
    [reply] = replies({"pack": "lustria", "encounters": ["5 5 5", "5 5 5"], "answers": [0]})
    assert [option["fighter"] for option in reply["options"]] == ["Kurt", "Otto"]


@pytest.mark.parametrize(
    ("junk", "cause"),
    [
        ("not json", "JSON"),
        ("[]", "request"),
        pytest.param("x" * 100_001, "at most", id="too long"),
        ({"pack": "atlantis"}, "atlantis"),
        ({"encounters": ["3 4"]}, "3 4"),
        ({"encounters": ["3 3"], "answers": [7]}, "not 7"),
        ({"encounters": ["3 3"], "answers": [-1]}, "not -1"),
        ({"then": 0}, "then"),
        ({"colour": "red"}, "colour"),
        ({"out_of_action": ["Hans"]}, "Hans"),
        ({"warband": WARBAND | {"type": "gnomes"}}, "gnomes"),
        ({"warband": WARBAND | {"alignment": "lawful"}}, "lawful"),
        ({"warband": WARBAND | {"fighters": [{"name": "X", "type": "champon"}]}}, "champion"),
        ({"warband": WARBAND | {"fighters": [{"name": "X", "type": "champion", "items": ["laser"]}]}}, "laser"),
    ],
)
def test_junk_gets_an_error_that_names_the_cause_and_the_next_request_still_runs(replies, junk, cause):
    error, after = replies(junk, "", {})
    assert cause in error["error"]
    assert after["gold"] == 100


def test_a_pack_may_be_a_path_and_nothing_is_stored(replies, tmp_path):
    pack = "format: 1\nid: mine\nextends: mordheim\nname: Mine\n"
    pack += "tables: {exploration: {rows: [{roll: 1 1, name: Purse, do: [gold: 2D6]}]}}\n"
    (tmp_path / "pack.yaml").write_text(pack)
    request = {"pack": str(tmp_path), "encounters": ["1 1"]}
    before = [model.objects.count() for model in apps.get_models()]
    assert replies(request)[0]["gold"] == 106
    (tmp_path / "pack.yaml").write_text(pack.replace("gold:", "golld:"))
    assert "golld" in replies(request)[0]["error"]
    assert [model.objects.count() for model in apps.get_models()] == before
