"""What a post-battle changed, in few enough words for a chat."""

from dataclasses import dataclass, replace
from itertools import groupby

from campaign.engine.story import Line
from exploration.sequences.progress import Card


@dataclass(frozen=True)
class Outcome:
    """`about` says whom or what the lines concern, where they do not."""

    about: str
    lines: list[Line]

    def __str__(self) -> str:
        return ". ".join(filter(None, [self.about, " · ".join(line.text for line in self.lines)]))


def outcomes_by_stage(cards: list[Card], warband: str) -> list[tuple[str, list[Outcome]]]:
    stages = [
        (stage, [outcome for card in own for outcome in _outcomes(card, warband)])
        for stage, own in groupby((card for card in cards if not card.cancelled), lambda card: card.stage)
    ]
    return [(stage, outcomes) for stage, outcomes in stages if outcomes]


def _outcomes(card: Card, warband: str) -> list[Outcome]:
    heading = next((line.text for line in card.lines if line.kind == "heading"), "")
    notes = [line for line in card.lines if line.kind == "note" and line.tone != "plain"]
    title = "" if card.title.startswith(warband) or card.title.endswith(f" {warband}") else card.title
    if not (heading or (title and notes)):
        return [Outcome("", [line]) for line in notes]
    said = [part for part in (title, heading) if part]
    lines = [_without(line, said) for line in notes]
    return [Outcome(": ".join(said), [line for line in lines if line.text.removesuffix(".") != heading])]


def _without(line: Line, said: list[str]) -> Line:
    """Less an opening that repeats what has just been said."""
    opening, _, rest = line.text.partition(": ")
    return replace(line, text=rest) if rest and opening.casefold() in map(str.casefold, said) else line
