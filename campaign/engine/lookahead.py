"""Which rolls can be asked for on one page."""

from collections.abc import Callable, Iterator
from itertools import cycle

from campaign.engine.questions import Answer, Oracle, Question, Roll

MOST_DICE_AT_ONCE = 24
_TRIALS = ([1], [2], [3], [4], [5], [6], [1, 6, 3], [6, 1, 2, 5])


def rolls_together(replay: Callable[[Oracle], object]) -> list[Roll]:
    """The rolls that come next however the dice fall, found by trying the run with made-up dice.

    The trials are a sample, so whoever takes the faces must still match each to its question's key.
    """
    together: list[Roll] | None = None
    for faces in _TRIALS:
        asked = _trial(replay, cycle(faces))
        if together is not None:
            same = [mine == theirs for mine, theirs in zip(together, asked, strict=False)]
            asked = asked[: same.index(False) if False in same else len(same)]
        together = asked
        if len(together) <= 1:
            break
    return together or []


def _trial(replay: Callable[[Oracle], object], faces: Iterator[int]) -> list[Roll]:
    asked: list[Roll] = []

    def pretend(question: Question) -> Answer | None:
        if not isinstance(question, Roll) or (asked and question.audience != asked[0].audience):
            return None
        if asked and sum(len(roll.sides) for roll in [*asked, question]) > MOST_DICE_AT_ONCE:
            return None
        asked.append(question)
        return Answer(question.key, question.prompt, question.throw(lambda sides: min(next(faces), sides)), "app")

    replay(pretend)
    return asked
