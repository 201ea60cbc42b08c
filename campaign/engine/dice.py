"""Wargame dice notation: D6, 2D6, D3, D66, 3D6x5."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

MOST_DICE = 100
MOST_SIDES = 1000

# Quoted text is matched too, so that a name such as 'd6' is left alone.
_TERM = re.compile(r"""'[^']*'|"[^"]*"|(?<![\w.])(\d{0,9})[dD](\d{1,9})(?:\s*[x×]\s*(\d{1,9}))?(?!\w)""")


@dataclass(frozen=True)
class Term:
    count: int
    die: int
    times: int = 1

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}D{self.die}{f'×{self.times}' if self.times > 1 else ''}"

    @property
    def sides(self) -> list[int]:
        """The dice that are really thrown: a D3 is a D6 halved, and a D66 is two D6."""
        return {3: [6], 66: [6, 6]}.get(self.die, [self.die]) * self.count

    def total(self, faces: Sequence[int]) -> int:
        if self.die == 3:
            return sum((face + 1) // 2 for face in faces) * self.times
        if self.die == 66:
            return (sum(faces[::2]) * 10 + sum(faces[1::2])) * self.times
        return sum(faces) * self.times


def term_name(place: int) -> str:
    return f"dice__{place}"


def take_dice(text: str) -> tuple[str, list[Term]]:
    """The text with a name in place of each dice term, and those terms."""
    terms: list[Term] = []

    def name(match: re.Match[str]) -> str:
        if match[2] is None:
            return match[0]
        term = Term(int(match[1] or 1), int(match[2]), int(match[3] or 1))
        if not 2 <= term.die <= MOST_SIDES:
            raise ValueError(f"“{match[0]}”: a die has from 2 to {MOST_SIDES} sides")
        terms.append(term)
        if term.count < 1 or sum(each.count for each in terms) > MOST_DICE:
            raise ValueError(f"“{match[0]}”: a roll has from 1 to {MOST_DICE} dice")
        return term_name(len(terms) - 1)

    return _TERM.sub(name, text), terms


def totals(terms: Sequence[Term], faces: Sequence[int]) -> dict[str, int]:
    """What each term came to, by its name."""
    found, start = {}, 0
    for place, term in enumerate(terms):
        end = start + len(term.sides)
        found[term_name(place)] = term.total(faces[start:end])
        start = end
    return found
