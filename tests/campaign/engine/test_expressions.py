import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Sentence

NAMES = {"purse": {"gold": 12, "items": 3}, "word": "d6"}.__getitem__


@pytest.mark.parametrize(
    ("text", "sides", "faces", "total"),
    [
        ("D6", [6], [4], 4),
        ("2d6", [6, 6], [4, 5], 9),
        ("D6x10", [6], [4], 40),
        ("d6 x 10", [6], [4], 40),
        ("3D6×5", [6, 6, 6], [1, 2, 3], 30),
        ("50+2D6", [6, 6], [6, 6], 62),
        ("100+D6x10", [6], [5], 150),
        ("4d6-2", [6] * 4, [1, 1, 1, 1], 2),
        ("D3+2", [6], [5], 5),
        ("2D3", [6, 6], [2, 3], 3),
        ("D66", [6, 6], [2, 5], 25),
        ("D6 + D3", [6, 6], [6, 6], 9),
        ("D10", [10], [9], 9),
        ("011", [], [], 11),
        ("purse.gold // 5", [], [], 2),
        ("purse.items", [], [], 3),
        ("word == 'd6'", [], [], True),
    ],
)
def test_reads_dice_and_sums(text, sides, faces, total):
    expression = Expression(text)
    assert expression.sides == sides
    assert expression.evaluate(NAMES, faces) == total


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("a = 3", "write == instead"),
        ("gold / 2", "Write //"),
        ("9 ** 9 ** 9", "cannot use"),
        ("1.5", "cannot use"),
        ("open('x')", "calls something other than"),
        ("word.upper()", "calls something other than"),
        ("lambda: 1", "cannot use"),
        ("101D6", "from 1 to 100 dice"),
        ("0D6", "from 1 to 100 dice"),
        ("D1", "from 2 to 1000 sides"),
        ("", "not a sum"),
        ("1+" * 300 + "1", "at most 400 characters"),
    ],
)
def test_refuses_with_the_cause(text, why):
    with pytest.raises(ValueError, match=why.replace("(", r"\(")):
        Expression(text)


@pytest.mark.parametrize("text", ["word.__class__", "purse.keys", "1 // 0", "word * 10000000", "nobody"])
def test_reaches_nothing_but_plain_values(text):
    with pytest.raises(RuleError):
        Expression(text).evaluate(NAMES)


def test_a_filled_value_is_not_read_again():
    assert Sentence("Hail {name}").fill({"name": "{purse.gold}"}.__getitem__) == "Hail {purse.gold}"


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.text("0123456789dDx+-*/()[]. '\0purse.gold=<", max_size=20))
def test_junk_is_refused_or_worked_out(text):
    try:
        expression = Expression(text)
        expression.evaluate(NAMES, expression.sides)
    except (ValueError, RuleError) as fault:
        assert str(fault)
