"""Who will be remembered, and for what. A tie goes to whoever got there first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaign.leagues.happenings import Fighter
from campaign.stories.chronicle import Chapter


@dataclass(frozen=True)
class Honour:
    """`subject` is the id of whoever's picture goes with it."""

    title: str
    name: str
    reason: str
    subject: str


def honours(chapters: Sequence[Chapter]) -> list[Honour]:
    return [*_of_warriors(chapters), *_of_entrants(chapters)]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _of_warriors(chapters: Sequence[Chapter]) -> Iterator[Honour]:
    parts = [part for chapter in chapters for part in chapter.parts]
    downings, sides = [each for part in parts for each in part.fallen], {str(p.side.uuid): p.side.name for p in parts}
    named: dict[str, Fighter] = {one.id: one for each in downings for one in (each.fallen, each.by) if one and one.id}
    dead = {each.warrior for part in parts for each in part.happenings if each.kind == "death"}

    def honour(title: str, id: str, reason: str) -> Honour:
        return Honour(title, named[id].name, f"Of {sides.get(named[id].side)}. {reason}", id)

    for id, count in Counter(each.by.id for each in downings if each.by and each.by.id).most_common(1):
        yield honour("The deadliest", id, f"Put {count} {'foe' if count == 1 else 'foes'} out of action.")
    survivors = Counter(each.fallen.id for each in downings if each.fallen.named and each.fallen.id not in dead)
    for id, count in survivors.most_common(1):
        yield from [honour("The hardest to kill", id, f"Fell {_times(count)}, and lives.")] * (count > 1)
    duels = (sorted((each.by.id, each.fallen.id)) for each in downings if each.by and each.by.id and each.fallen.named)
    for (one, other), count in Counter(map(tuple, duels)).most_common(1):
        names = f"{named[one].name} and {named[other].name}"
        yield from [Honour("The bitterest feud", names, f"One downed the other {_times(count)}.", one)] * (count > 1)


def _of_entrants(chapters: Sequence[Chapter]) -> Iterator[Honour]:
    parts = [(part.side.entrant, part) for chapter in chapters for part in chapter.parts if part.side.entrant]
    for title, kinds, what in (
        ("The luckiest finders", ("find",), "finds"),
        ("The most ill-starred", ("death", "injury", "curse"), "losses, injuries and curses"),
    ):
        counts = Counter(entrant for entrant, part in parts for each in part.happenings if each.kind in kinds)
        for entrant, count in counts.most_common(1):
            yield from [Honour(title, entrant.name, f"{count} {what}.", str(entrant.uuid))] * (count > 1)
