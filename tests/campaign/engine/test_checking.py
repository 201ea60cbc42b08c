import pytest

from campaign.packs.checking import check_files, check_layers
from tests.campaign.engine.shipped import SHIPPED, layers
from tests.campaign.engine.small_pack import HEAD


def over_mordheim(text):
    return check_files({"ours.yaml": text}, layers("mordheim"))


def alone(text):
    return [str(fault) for fault in check_files({"pack.yaml": HEAD + text})]


@pytest.mark.parametrize("id", SHIPPED)
def test_the_shipped_packs_have_no_fault(id):
    assert check_layers(layers(id)) == []


def test_many_faults_at_once_each_with_its_line_and_a_hint():
    faults = over_mordheim("""procedures:
  one:
    do:
      - glod: 5
      - {item: sword, cuont: 2}
      - item: swrod
  two:
    do:
      - {gold: 1, only_if: warband.god}
      - gold: warior.S
      - say: "{any(w.wizzard for w in heroes)}"
      - {gold: 1, only_if: "'heavy-armor' in warrior.gear"}
""")
    assert [(fault.file, fault.line, fault.message.split("Did you mean ")[-1]) for fault in faults] == [
        ("ours.yaml", line, f"“{word}”?")
        for line, word in zip(
            (4, 5, 6, 9, 10, 11, 12),
            ("gold", "count", "sword", "good", "warrior", "wizard", "heavy-armour"),
            strict=True,
        )
    ]
    assert faults[3].path == ("procedures", "two", "do", 0, "only_if")


def test_a_fault_in_a_single_changed_row_is_found_by_its_roll():
    [fault] = over_mordheim("tables:\n  finds:\n    rows:\n      6-11:\n        do:\n          - gold: dd6\n")
    assert (fault.line, fault.path) == (6, ("tables", "finds", "rows", 1, "do", 0, "gold"))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("figures: {rating: (removed)}", "a figure with the id “rating”"),
        ("procedures: {buy: (removed)}", "needs a procedure with the id “buy”"),
        ("sequences: {post-battle: (removed)}", "followed by the sequence “post-battle”"),
        ("procedures: {undo: {do: []}}", "the log keeps the id “undo”"),
        ("figures: {rating: {value: warband.rating + 1}}", "depends on itself"),
        ("figures: {rating: {value: warband.name}}", "must give a number"),
        ("items: {sword: {modifies: {S: warrior.T, T: warrior.S}}}", "depends on itself"),
        ("items: {sword: {modifies: {S: rolled}}}", "known only while steps are being taken"),
        ("items: {sword: {cost: 99999999999}}", "at most 1,000,000"),
        (f"items: {{sword: {{name: {'x' * 121}}}}}", "at most 120 characters"),
        (f"skill_lists: {{{'x' * 81}: Long}}", "1 to 80 characters"),
        ("warbands: {reikland: {max_size: 5000}}", "from 0 to 100"),
    ],
)
def test_what_a_warband_pack_needs(text, why):
    assert why in " ".join(map(str, over_mordheim(text)))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("procedures: {a: {do: [run: b]}, b: {do: [next: a]}}", "a → b → a"),
        ("procedures: {a: {do: [{if: rolled, then: [errand: a], else: [run: a]}]}}", "never ends"),
        ("procedures: {a: {do: [{roll: D6, for: X, results: [{roll: 1+, do: [run: a]}]}]}}", "never ends"),
        ("tables: {t: {name: T, dice: D6, rows: [{roll: 1-6, do: [table: t]}]}}", "t → t"),
        ("tables: {t: {name: T, dice: D6, rows: [roll: 1-6, roll: 7]}}", "D6 never gives 7"),
        ("tables: {t: {name: T, dice: D6, rows: [roll: 1, roll: 4-5]}}", "no row has 2, 3 or 6"),
        ("tables: {t: {name: T, rows: [roll: 0-5, roll: 9+]}}", "no row has 6 to 8"),
        ("tables: {t: {name: T, dice: '[D6]', rows: []}}", "must give a whole number"),
        ("procedures: {a: {do: [{roll: D6, for: X, results: [roll: 1-3, roll: 3+]}]}}", "3 is in rows 1-3 and 3+"),
        ('summary: "a\\0"', "line 5: this holds a control character"),
        ("numbers: {[a]: 1}", "a key is a single word"),
    ],
)
def test_loops_ranges_and_odd_yaml(text, why):
    assert why in " ".join(alone(text))


@pytest.mark.parametrize(
    "text",
    [
        "procedures: {a: {do: [{run: a, only_if: rolled}]}}",
        "procedures: {a: {do: [{roll: D6, for: X, results: [{roll: 1-5, do: [run: a]}]}]}}",
        "procedures: {a: {do: [choose: [{label: Again, do: [next: a]}, label: Stop]]}}",
        "tables: {t: {name: T, dice: D6, rows: [{roll: 1-5, do: [table: t]}, roll: 6]}}",
    ],
)
def test_a_loop_with_a_way_out_is_no_fault(text):
    assert alone(text) == []
