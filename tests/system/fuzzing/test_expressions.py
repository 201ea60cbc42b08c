"""Dice, sums and sentences: each is refused with a message, or comes to a value within the stated limits."""

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from campaign.engine.dice import MOST_DICE, MOST_SIDES, take_dice, totals
from campaign.engine.errors import RuleError
from campaign.engine.expressions.parsing import Expression, Sentence
from campaign.engine.expressions.values import LARGEST_SUM, LONGEST_LIST, LONGEST_TEXT, UNSTORABLE
from campaign.engine.prose.steps import Words
from tests.campaign.engine.shipped import rules
from tests.support.junk import DEPTH, SEED, TEXTS

seeded = settings(database=None, deadline=None, max_examples=150 * DEPTH)
NAMES = {"gold": 7, "word": "Sigmar", "few": [1, 2, 3], "none": [], "purse": {"gold": 7}}
DIGITS = st.sampled_from(["", "0", "1", "2", "3", "6", "66", "100", "101", "1000", "1001", "9" * 9, "9" * 10, "٣", "²"])
DICE = st.builds("{}{}{}{}{}".format, DIGITS, st.sampled_from("dD"), DIGITS, st.sampled_from(["", "x", " × "]), DIGITS)
ATOMS = [*NAMES, "nobody", "true", "0", "1", "999999999", "''", "'a'", r"'\0'", r"'\ud800'", "[]", "None", "...", "b''"]
ATOMS += ["D6", "2D6x5", "100D1000x999999999", "dice__0", "purse.gold", "word.__class__", "warband.gold", "1e999"]
FORMS = [f"({{}} {sign} {{}})" for sign in ["+", "-", "*", "//", "%", "**", "<", "==", "and", "or", "in", "is"]]
FORMS += [f"{name}({{}})" for name in ("min", "max", "count", "sum", "any", "all")]
FORMS += ["min({}, {})", "count()", "-{}", "(not {})", "{}[{}]", "[{}, {}]", "({} if {} else {})", "({}).gold"]
FORMS += ["[{} for x in {}]", "sum(x for x in {} if {})", "[x for x in {} for y in {}]", "{} < {} < {}"]
SUMS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner, inner),
    max_leaves=9,
)
JUNK = st.lists(st.sampled_from(TEXTS) | st.text(st.characters(), max_size=3) | DICE, max_size=3).map("".join)


def parsed(kind, text):
    try:
        return kind(text)
    except ValueError as fault:
        assert str(fault).startswith(("“", "an expression has")), "The message is Python's, not ours."


def require_bounded(value):
    if isinstance(value, list):
        assert len(value) <= LONGEST_LIST
        for each in value:
            require_bounded(each)
    elif isinstance(value, str):
        assert len(value) <= LONGEST_TEXT and not UNSTORABLE.search(value)
    elif isinstance(value, int):
        assert abs(value) <= LARGEST_SUM


@seed(SEED)
@seeded
@given(st.lists(DICE | JUNK, min_size=1, max_size=3).map("+".join))
def test_dice(text):
    _, terms = parsed(take_dice, text) or ("", [])
    assert sum(term.count for term in terms) <= MOST_DICE and all(2 <= term.die <= MOST_SIDES for term in terms)
    highest = totals(terms, [sides for term in terms for sides in term.sides])
    assert list(highest.values()) == [term.count * term.die * term.times for term in terms]


@seed(SEED)
@seeded
@given(SUMS | SUMS.map("-{}".format) | st.builds(str.__add__, SUMS, JUNK))
def test_expressions(text):
    if expression := parsed(Expression, text):
        words = Words(rules())
        assert isinstance(words.value(expression), str) and isinstance(words.condition(expression), str)
        try:
            require_bounded(expression.evaluate(NAMES.__getitem__, expression.sides))
        except RuleError as fault:
            assert str(fault)


@seed(SEED)
@seeded
@given(st.lists(JUNK | SUMS.map("{{{}}}".format), max_size=3).map("".join))
def test_sentences(text):
    if sentence := parsed(Sentence, text):
        assert isinstance(Words(rules()).sentence(sentence), str)
        try:
            assert len(sentence.fill(NAMES.__getitem__)) <= LONGEST_TEXT
        except RuleError as fault:
            assert str(fault)
