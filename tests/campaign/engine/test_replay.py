import pytest

from campaign.engine.lookahead import rolls_together
from campaign.engine.questions import Roll
from tests.campaign.engine.small_pack import giving, play, said, steps

FORK = steps("""[
    {roll: 2D6, for: Luck, as: luck},
    {choose: [{label: Left, do: [say: "left {luck}"]}, {label: Right, do: [say: "right {luck}"]},
              {label: Up, only_if: luck > 12, closed: Too unlucky.}]}]""")


def test_a_run_stops_at_each_question_and_resumes_from_its_answers():
    first = play(FORK)
    assert (first.question.prompt, first.question.sides) == ("Luck", [6, 6])
    second = play(FORK, giving(3, 4), after=first)
    assert [(option.label, option.closed) for option in second.question.options][2] == ("Up", "Too unlucky.")
    third = play(FORK, giving("1"), after=second)
    assert third.ended
    assert said(third) == said(play(FORK, after=third)) == ["right 7"]


def test_each_answer_is_logged_once_and_outcomes_wait_for_the_end():
    rolled = play(FORK, giving(3, 4))
    assert [line.kind for line in rolled.lines_to_log()] == ["roll"]
    assert [line.kind for line in play(FORK, giving("0"), after=rolled).lines_to_log()] == ["choice", "note"]


def test_a_choice_with_one_open_option_is_not_asked():
    scene = play(steps("[choose: [{label: A, only_if: 'false'}, {label: B, do: [say: b]}]]"))
    assert scene.ended
    assert said(scene) == ["b"]


def test_a_correction_keeps_the_dice_and_asks_only_what_is_new():
    pack = steps("[{roll: D6, for: New, only_if: extra}, {roll: D6, for: Old}, say: '{rolled}', {roll: D6, for: End}]")
    before = play(pack, giving(5), extra=False)
    after = play(pack, giving(1), after=before, extra=True)
    assert said(after) == ["5"]
    assert after.question.prompt == "End"


def test_a_roll_that_grew_keeps_the_dice_on_the_table():
    pack = steps("[{if: big, then: [{roll: 3D6, for: Pool}], else: [{roll: 2D6, for: Pool}]}, say: '{rolled}']")
    before = play(pack, giving(6, 5), big=False)
    assert play(pack, after=before, big=True).question.sides == [6]
    assert said(play(pack, giving(1), after=before, big=True)) == ["12"]


def test_a_choice_that_has_closed_is_asked_again():
    pack = steps("[choose: [{label: A, only_if: rich}, {label: B}, {label: C}]]")
    assert play(pack, after=play(pack, giving("0"), rich=True), rich=False).question.prompt == "What do you do?"


@pytest.mark.parametrize("written", ["[run: main]", "[{repeat: 9999, do: [{repeat: 9999, do: []}]}]"])
def test_a_rule_that_never_ends_is_stopped(written):
    assert "never ends" in play(steps(written)).fault


def test_dice_thrown_before_a_fault_are_still_logged():
    scene = play(steps("[{roll: D6, for: Luck}, say: '{nonsense}']"), giving(2))
    assert "nonsense" in scene.fault
    assert [line.faces for line in scene.lines_to_log()] == [[2]]


TABLE = """tables:
  fate:
    name: Fate
    dice: D6
    rows: [{roll: 1-2, text: low}, {roll: 3-5, text: middle}, {roll: 6, text: high}]
"""


def test_ignored_results_are_refused_from_the_table_and_never_thrown_by_the_app():
    question = play(steps("[{table: fate, ignoring: [1-2]}]", TABLE)).question
    assert "roll it again" in question.fault([2])
    assert not question.fault([3])
    assert question.throw(lambda sides: 1) == [3]
    assert {question.throw()[0] for _ in range(300)} == {3, 4, 5, 6}


@pytest.mark.parametrize(
    ("how", "answers", "result"),
    [
        ("lower_of_two_if", [6, 3], "middle"),
        ("choice_of_two_if", [6, 1, "6"], "high"),
        ("may_reroll_if", [6, "again", 1], "low"),
        ("may_reroll_if", [6, "6"], "high"),
    ],
)
def test_two_rolls_on_a_table(how, answers, result):
    assert said(play(steps(f"[{{table: fate, {how}: 'true'}}]", TABLE), giving(*answers)))[-1] == result


@pytest.mark.parametrize("faces", [[], [0], [7], [1, 1], ["1"], [True]])
def test_table_dice_must_be_real_faces(faces):
    assert Roll("key", "Luck", "D6", [6]).fault(faces)


def test_rolls_are_asked_together_until_one_depends_on_another():
    pack = steps("""[{roll: D6, for: A}, {roll: 2D6, for: B}, {roll: D6, for: C, only_if: rolled > 10},
                     {roll: D6, for: D}]""")
    assert [roll.prompt for roll in rolls_together(lambda oracle: play(pack, oracle))] == ["A", "B"]
