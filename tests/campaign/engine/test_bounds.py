"""Whatever a pack says, it ends in a result or a clear fault."""

import json
import random
from copy import deepcopy
from dataclasses import asdict

import pytest
from pydantic import ValidationError

from campaign.engine.packs.schema import Procedure
from campaign.engine.packs.steps import Step, rules_within
from campaign.engine.prose.steps import Words
from campaign.leagues.acting import acting
from campaign.packs.checking import check_files, check_layers
from exploration.models import Sequence
from exploration.sequences import running
from exploration.sequences.playing import MOST_ERRANDS, task
from exploration.sequences.progress import progress_of
from tests.campaign.engine.shipped import at_random, play, rules
from tests.campaign.engine.small_pack import HEAD
from tests.support.club_night import Night

JUNK = [
    *("warrior", "warband", "heroes", "items", "items[0]", "effects", "battle", "rules", "opponents", "opponents[0]"),
    *("warriors[1]", "[]", "[1]", "'x'", "''", "0", "-5", "1000000", "999999 * 999", "true", "1 // 0", "stash[3]"),
    *("warrior.natural", "warband.number", "D6", "[D6]", "-100D1000", "{heroes}", "items[0].bearer", "nobody"),
]


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ([{"say": "{'x' * 999999}"}], "not a number"),
        ([{"say": "{[1] * 999999}"}], "not a number"),
        ([{"say": "{'%999999999d' % 1}"}], "not a number"),
        ([{"set": {"x": "9"}}, {"repeat": "99", "do": [{"set": {"x": "x * x"}}]}], "passes 1,000,000,000"),
        ([{"set": {"x": "'a'"}}, {"repeat": "99", "do": [{"set": {"x": "x + x"}}]}], "at most 2,000 characters"),
        ([{"set": {"x": "[1]"}}, {"repeat": "99", "do": [{"set": {"x": "x + x"}}]}], "at most 2,000 things"),
        ([{"set": {"x": "[1]"}}, {"set": {"x": "[x, x]"}}], "no other list"),
        (
            [
                {"set": {"x": "[1]"}},
                {"repeat": "10", "do": [{"set": {"x": "x + x"}}]},
                {"repeat": "9999", "do": [{"set": {"y": "sum(count(x) for a in x)"}}]},
            ],
            "too much working out",
        ),
        ([{"repeat": "1000000", "do": []}], "never ends"),
        ([{"repeat": "9999", "do": [{"next": "injury"}]}], "queues at most"),
        ([{"repeat": "99", "do": [{"item": "dagger", "count": "100"}]}], "at most 2,000 items"),
        ([{"repeat": "9", "do": [{"experience": "1000000"}]}], "too large to keep"),
        ([{"share_experience": "1000000", "at_random": "true"}], "At most 100"),
        ([{"explore": [{"dice": "500", "for": "x"}], "keep": "6", "finds": "finds", "chart": "finds"}], "At most 30"),
        ([{"test": "warrior", "for": "x"}], "must give a whole number"),
        ([{"next": "injury", "with": {"x": "rules"}}], "can be handed to a later run"),
    ],
)
def test_a_runaway_rule_stops_with_its_reason(steps, why):
    assert why in play(steps).fault


def places(written):
    for key, value in written.items() if isinstance(written, dict) else enumerate(written):
        yield written, key
        if isinstance(value, dict | list):
            yield from places(value)


def test_junk_in_any_verb_is_a_fault_that_the_verb_foresaw(caplog):
    dice, words, played = random.Random(1), Words(rules()), 0
    steps = [step for step in rules_within(rules()) if isinstance(step, Step) and step.verb != "repeat"]
    for step in {(step.verb, *sorted(step.model_fields_set)): step for step in steps}.values():
        for seed in range(25):
            written = step.written()
            written.pop("only_if", None)
            holder, key = dice.choice(
                [place for place in places(written) if isinstance(place[0][place[1]], str)][:4] or [({}, 0)]
            )
            holder[key] = dice.choice(JUNK)
            try:
                procedure = Procedure.model_validate({"do": [written]}, context=rules_as_written())
            except ValidationError:
                continue
            words.steps(procedure.do)
            scene, played = play([written], at_random(seed)), played + 1
            assert not caplog.records, written
            json.dumps([[*scene.roster.records().values()], [asdict(each) for each in scene.next + scene.errands]])
    assert played > 1000


def rules_as_written():
    return {name: value for name, value in vars(rules()).items() if isinstance(value, dict)}


def test_junk_anywhere_in_a_pack_is_reported_and_never_raised():
    dice, faulty = random.Random(2), 0
    row = {"roll": "1-6", "name": "R", "choose": [{"label": "L", "do": [{"recruit": "w"}, {"effect": "e"}]}]}
    band = {"name": "B", "purse": {"gold": "5"}, "min_size": "1", "max_size": "3", "max_heroes": "1"}
    sound = {"format": "1", "id": "x", "name": "X", "game": "warband", "characteristics": {"S": "Strength"}} | {
        "resources": {"gold": "gold"},
        "figures": {"rating": {"name": "rating", "value": "warband.size"}},
        "effects": {"e": {"name": "E", "text": "T", "modifies": {"S": "1"}}},
        "warbands": {"b": band | {"fighters": {"w": {"name": "W", "role": "hero"}}}},
        "tables": {"t": {"name": "T", "dice": "D6", "rows": [row]}},
        "procedures": {"p": {"do": [{"table": "t"}]}},
        "sequences": {"post-battle": {"s": {"name": "S", "run": ["p"]}}},
    }
    assert check_layers([sound]) == []
    for _ in range(600):
        layer = deepcopy(sound)
        holder, key = dice.choice(list(places(layer)))
        holder[key] = dice.choice([dice.choice(JUNK), [], {}, [{}], [["a"]], {"a": {"b": []}}, "(removed)", "", "\0"])
        faulty += bool(check_files({"pack.yaml": json.dumps(layer)}) if faulty < 60 else check_layers([layer]))
    assert faulty > 400


def test_junk_yaml_is_reported_and_never_raised():
    dice = random.Random(3)
    bits = ["a", ": ", "- ", "\n", "  ", "[", "]", "{", "}", "? ", "&a ", "*a", "!!python/name:os ", '"', "\\U99999999"]
    bits += ["\\ud800", "%YAML 1.9\n", "---\n", "<<", "|", "\t", "\0"]
    for _ in range(400):
        assert check_files({"pack.yaml": "".join(dice.choices(bits, k=dice.randint(1, 8)))})
    assert "at most 1,000,000 bytes" in str(check_files({"pack.yaml": HEAD + "#" * 1_000_000})[0])


@pytest.mark.parametrize("verb", ["next", "errand"])
def test_a_chain_that_never_ends_stops_with_a_fault(db, monkeypatch, verb):
    night = Night()
    again = Procedure.model_validate({"do": [{verb: "again"}, {verb: "again"}]})
    monkeypatch.setitem(night.ann.sheet.rules.procedures, "again", again)
    with acting(night.ann.member) as operation:
        running.start(operation, night.ann.warband, Sequence.Kind.DEALING, [task("", "again")])
    stuck = Sequence.objects.filter(finished=None).latest("pk")
    assert "never ends" in progress_of(stuck).fault
    assert Sequence.objects.count() < 2 * MOST_ERRANDS
    with acting(night.organiser) as operation:
        running.skip_run(operation, stuck, "It never ends.")
    assert stuck.finished


def test_a_figure_that_cannot_be_worked_out_gets_a_page_that_says_so(db, monkeypatch):
    night = Night()
    figures = night.ann.sheet.rules.figures
    monkeypatch.setitem(figures, "rout", type(figures["rout"])(name="rout", value="warband.rout"))
    page = night.ann.browser.get(night.ann.warband.get_absolute_url())
    assert page.status_code == 409
    assert "depends on itself" in page.text
