"""Answering a question at random, and always legally."""

from functools import partial
from random import Random

from campaign.engine.questions import Answer, Choice, Question
from campaign.engine.story import Source


def answer_at_random(question: Question, chance: Random, dice: Source = "app", way_out: float = 1) -> Answer:
    """`way_out` is how likely a way out is, where any other option counts 1."""
    if not isinstance(question, Choice):
        return Answer(question.key, question.prompt, question.throw(partial(chance.randint, 1)), dice)
    if question.style == "several":
        count = max(chance.randint(question.least, question.picks) for _ in range(3))
        picked = chance.sample(question.open, min(count, len(question.open)))
        return Answer(question.key, question.prompt, [option.key for option in picked])
    options = question.open[:60] if question.style == "number" else question.open
    # In a shop the way out ends a loop.
    way_out = len(options) if question.style == "shop" else way_out
    picked = chance.choices(options, [way_out if option.minor else 1 for option in options], k=question.picks)
    return Answer(question.key, question.prompt, [option.key for option in picked])
