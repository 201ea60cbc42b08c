"""A trial's answers, short enough to live in its address. Nothing is stored, and going back drops the last tap.

A tap is one or more answers joined by `-`. An answer is `d` and faces, or `c` and the places of options: `c0-d3.5`.
"""

import re
from collections.abc import Sequence
from random import Random

from django.http import QueryDict

from campaign.engine.at_random import answer_at_random
from campaign.engine.errors import Refused
from campaign.engine.questions import Answer, Choice, Question

LONGEST_ADDRESS = 3000
_ANSWER = re.compile(r"([cd])([0-9]{1,4}(?:\.[0-9]{1,4})*|)")


def written(question: Question, answer: Answer) -> str:
    if not isinstance(question, Choice):
        return "d" + ".".join(map(str, answer.values))
    keys = [option.key for option in question.options]
    return "c" + ".".join(str(keys.index(key)) for key in answer.values)


def _read(question: Question, text: str) -> Answer | None:
    """None if it does not answer this question."""
    match = _ANSWER.fullmatch(text)
    if not match or (match[1] == "c") != isinstance(question, Choice):
        return None
    numbers = [int(number) for number in match[2].split(".") if number]
    if not isinstance(question, Choice):
        return None if question.fault(numbers) else Answer(question.key, question.prompt, numbers, "table")
    keys = [question.options[place].key for place in numbers if place < len(question.options)]
    return None if question.fault(keys) else Answer(question.key, question.prompt, keys)


class Replay:
    """An oracle that gives the answers of `taps`, and then what the form has `sent`.

    Afterwards `taps` has those that were used, `unused` whether any no longer fit, and `refusal` why the form did not.
    """

    def __init__(self, taps: Sequence[str], sent: QueryDict, chance: Random) -> None:
        self._due = [(place, text) for place, tap in enumerate(taps) for text in tap.split("-")][::-1]
        self._used: dict[int, list[str]] = {}
        self._new: list[str] = []
        self.sent, self.chance = sent, chance
        self.refusal = ""

    @property
    def taps(self) -> list[str]:
        return ["-".join(answers) for answers in (*self._used.values(), self._new) if answers]

    @property
    def answered(self) -> bool:
        return bool(self._new)

    @property
    def unused(self) -> bool:
        return bool(self._due)

    def __call__(self, question: Question) -> Answer | None:
        if self._due:
            if answer := _read(question, self._due[-1][1]):
                place, text = self._due.pop()
                self._used.setdefault(place, []).append(text)
            return answer
        try:
            answer = self._reply(question)
        except Refused as refusal:
            self.refusal = str(refusal)
            return None
        if answer:
            self._new.append(written(question, answer))
        return answer

    def _reply(self, question: Question) -> Answer | None:
        how, first = self.sent.get("dice"), not self._new
        if isinstance(question, Choice):
            keys = self._keys(question) if first else None
            return None if keys is None else _checked(question, Answer(question.key, question.prompt, keys))
        if how == "app" or (how == "one" and first):
            return answer_at_random(question, self.chance)
        if how == "table" and first:
            faces = [_number(self.sent.get(f"face-{place}", ""), "Each die") for place in range(len(question.sides))]
            return _checked(question, Answer(question.key, question.prompt, faces, "table"))
        return None

    def _keys(self, choice: Choice) -> list[str] | None:
        if "ticking" in self.sent:
            return self.sent.getlist("tick")
        if "pick" in self.sent:
            return [str(self.sent["pick"])]
        shares = {o.key: str(self.sent[f"share-{o.key}"]) for o in choice.options if f"share-{o.key}" in self.sent}
        return [key for key, text in shares.items() for _ in range(_number(text, "Each share"))] if shares else None


def _checked(question: Question, answer: Answer) -> Answer:
    if fault := question.fault(answer.values):
        raise Refused(fault)
    return answer


def _number(text: str, what: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise Refused(f"{what} needs a whole number.")
    return int(text)
