import pytest

from campaign.engine.expressions.parsing import Expression, Sentence
from campaign.engine.packs.steps import VERBS, Step, rules_within
from campaign.engine.prose.points import as_text
from campaign.engine.prose.steps import Words, in_words
from campaign.engine.verbs.rolls import outcome_of
from rosters.rules import facts
from tests.campaign.engine.shipped import SHIPPED, rules
from tests.campaign.engine.small_pack import steps


@pytest.mark.parametrize("verb", VERBS)
def test_every_verb_describes_itself(verb):
    assert VERBS[verb].describe is not Step.describe


@pytest.mark.parametrize("id", SHIPPED)
def test_no_shipped_step_reads_as_code(id):
    words = Words(rules(id))
    text = as_text(words.steps([step for step in rules_within(words.pack) if isinstance(step, Step)]))
    assert [mark for mark in ("{", "==", "//", "_", ">=", " for w in ") if mark in text] == []


def test_every_fact_has_words():
    glossary = rules().glossary()
    assert facts.NAMES.keys() <= glossary.names.keys()
    for kind, known in {"warrior": facts.WARRIOR, "warband": facts.WARBAND, "item": facts.ITEM}.items():
        assert known.keys() <= glossary.facts[kind].keys()


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("warband.evil or warband.chaotic", "the warband is Evil or Chaotic"),
        ("not (warband.undead and warband.room)", "the warband is not Undead or the warband has no room"),
        ("not warrior.S >= 4", "the warrior's Strength is less than 4"),
        ("'heavy-armour' not in warrior.gear", "the warrior does not have Heavy armour"),
        ("not any(w.wizard for w in heroes)", "for none of the Heroes, that warrior is a wizard"),
        ("not curses", "the warband is under no curse"),
    ],
)
def test_conditions(written, read):
    assert Words(rules()).condition(Expression(written)) == read


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("{warrior.name} flees. {leader.name} follows.", "The warrior flees. The leader follows."),
        ("Sell {resource_names.treasure} at {rules.resale_percent}%.", "Sell treasure at 50%."),
        ("They are {'friends' if warband.good else 'foes'}.", "They are friends / foes."),
        ("Gain {2 * count(heroes)} gold.", "Gain [2 × (the number of Heroes)] gold."),
    ],
)
def test_sentences(written, read):
    assert Words(rules()).sentence(Sentence(written)) == read


def test_an_encounter_tells_the_procedures_that_it_calls():
    orcs = next(row for row in rules().tables["exploration"].rows if row.name == "Orc Encampment")
    text = as_text(outcome_of(orcs, Words(rules())))
    for told in ("Share D6 experience among the able Heroes", "Gain 2D6 gold.", "the danger is 2", "25% off"):
        assert told in text


def test_a_procedure_that_calls_itself_is_linked():
    pack = steps("[say: Again., {run: main, only_if: rolled}]")
    [_, call] = in_words(pack.procedures["main"].do, pack)
    assert call.under[1].link == ("procedures", "main")
