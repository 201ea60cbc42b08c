"""The season's story, battle by battle, from the ledger's public entries and each battle's record."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from campaign.engine.prose.expressions import listed
from campaign.leagues.happenings import Downing, Fighter, Happening
from campaign.leagues.models import Battle, Campaign, Side
from campaign.leagues.operations.battles import outcome
from campaign.leagues.season.history import Match
from campaign.ledger.models import Entry, cancelled
from campaign.ledger.undoing import UNDO
from campaign.stories.models import Picture, WriteUp, pictures_in

AT_ONCE = 100  # battles, so that a long season is not all in memory
AFTERWARDS = ("death", "injury", "curse", "lifted", "find", "advance")


@dataclass
class Part:
    """One side's part in a battle."""

    side: Side
    fallen: list[Downing] = field(default_factory=list)
    happenings: list[Happening] = field(default_factory=list)
    write_up: str = ""
    photos: list[Picture] = field(default_factory=list)

    @property
    def losses(self) -> str:
        """Who fell to whom, as a sentence."""
        by: dict[str, Counter[str]] = defaultdict(Counter)
        for each in self.fallen:
            by[each.by.name if each.by and each.by.id else ""][each.fallen.name] += 1
        told = {
            foe: listed(f"{name} ({n})" if n > 1 else name for name, n in names.items()) for foe, names in by.items()
        }
        return " ".join(f"{names} fell{foe and f' to {foe}'}." for foe, names in told.items())


@dataclass
class Chapter:
    battle: Battle
    place: str
    parts: list[Part]

    @property
    def title(self) -> str:
        return outcome([part.side for part in self.parts])

    @property
    def facts(self) -> str:
        return " · ".join(filter(None, [self.place, self.battle.scenario]))


def standing_entries(campaign: Campaign, subjects: Sequence[UUID]) -> list[Entry]:
    """Those that are public, and have not been taken back."""
    entries = Entry.objects.filter(chain_id=campaign.pk, audience=None, mentions__subject__in=subjects)
    return list(entries.exclude(cancelled()).exclude(kind=UNDO).only("number", "kind", "payload").order_by("number"))


def chapters(campaign: Campaign, matches: Sequence[Match]) -> list[Chapter]:
    fought = sorted(
        (each for each in matches if each.reported), key=lambda each: (each.round, each.sides[0].battle.reported)
    )
    return [
        chapter for start in range(0, len(fought), AT_ONCE) for chapter in _chapters(campaign, fought[start:][:AT_ONCE])
    ]


def _chapters(campaign: Campaign, matches: Sequence[Match]) -> Iterator[Chapter]:
    game, battles = campaign.game, [match.sides[0].battle for match in matches]
    parts = {str(side.uuid): Part(side) for match in matches for side in match.sides}
    for downing in game.downings(campaign, battles):
        if downing.fallen.side in parts:
            parts[downing.fallen.side].fallen.append(downing)
    whose = {(str(p.side.battle.uuid), str(p.side.entrant.uuid)): p for p in parts.values() if p.side.entrant}
    for each in game.happenings(campaign, standing_entries(campaign, [battle.uuid for battle in battles])):
        for key in whose.keys() & {(subject, each.entrant) for subject in each.entry.content["about"]}:
            whose[key].happenings.append(each)
    for side, text in WriteUp.objects.filter(campaign=campaign, side__in=parts).values_list("side", "text"):
        parts[str(side)].write_up = text
    for photo in pictures_in(campaign).filter(subject__in=parts):
        parts[str(photo.subject)].photos.append(photo)
    for part in parts.values():
        part.happenings.sort(key=lambda each: AFTERWARDS.index(each.kind))
    for match, battle in zip(matches, battles, strict=True):
        yield Chapter(battle, game.place_name(campaign, battle), [parts[str(side.uuid)] for side in match.sides])


@dataclass
class Passage:
    """What one battle held for a warrior. With no `side`, it is what befell him between battles."""

    side: Side | None = None
    against: str = ""
    lines: list[tuple[str, str]] = field(default_factory=list)


class Life:
    """One warrior's own story, and nobody else's."""

    def __init__(self, campaign: Campaign, id: str, matches: Sequence[Match], entrant: int) -> None:
        self.campaign, self.id = campaign, id
        self.sides = {side.battle_id: side for match in matches for side in match.sides if side.entrant_id == entrant}
        self.matches = {match.sides[0].battle_id: match for match in matches if match.reported}
        self.side_names = {str(side.uuid): side.name for match in matches for side in match.sides}

    @cached_property
    def _downings(self) -> list[Downing]:
        return list(
            self.campaign.game.downings(self.campaign, [each.sides[0].battle for each in self.matches.values()])
        )

    @cached_property
    def kills(self) -> list[Downing]:
        return [each for each in self._downings if each.by and each.by.id == self.id]

    @cached_property
    def falls(self) -> list[Downing]:
        return [each for each in self._downings if each.fallen.id == self.id]

    @property
    def nemesis(self) -> tuple[Fighter, str, int] | None:
        """Who has downed him most, and of those the latest: with that one's side, and how often."""
        foes = [each.by for each in self.falls if each.by and each.by.id]
        times = Counter(foe.id for foe in foes)
        worst = max(reversed(foes), key=lambda foe: times[foe.id], default=None)
        return (worst, self.side_names.get(worst.side, ""), times[worst.id]) if worst else None

    @property
    def passages(self) -> list[Passage]:
        """The latest first."""
        found = {
            pk: Passage(side, listed(side.enemies_among(match.sides)))
            for pk, match in self.matches.items()
            if (side := self.sides.get(pk))
        }
        for pk, passage in found.items():
            if victims := Counter(each.fallen.name for each in self.kills if each.battle == pk):
                passage.lines.append(
                    ("kill", f"Downed {listed(f'{name} ({n})' if n > 1 else name for name, n in victims.items())}.")
                )
        for each in self.falls:
            found[each.battle].lines.append(
                ("fell", f"Fell to {each.by.name}." if each.by and each.by.id else "Went out of action.")
            )
        by_battle, between = {str(self.sides[pk].battle.uuid): each for pk, each in found.items()}, Passage()
        for happening in self.campaign.game.happenings(self.campaign, standing_entries(self.campaign, [UUID(self.id)])):
            if happening.warrior == self.id:
                about = (by_battle[subject] for subject in happening.entry.content["about"] if subject in by_battle)
                next(about, between).lines.append((happening.kind, happening.text))
        return [passage for passage in (*reversed(found.values()), between) if passage.lines]
