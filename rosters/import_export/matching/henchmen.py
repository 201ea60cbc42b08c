"""Which scores of a home-made type of henchman are advances. A file gives only the sum, and each may rise but once."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from campaign.engine.prose.expressions import listed
from rosters.import_export.description import Fighter
from rosters.import_export.matching.names import key
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior

Profile = Mapping[str, int]


def set_advances_apart(sheet: Sheet, enlisted: Sequence[tuple[Fighter, Warrior]]) -> Iterator[str]:
    """Moves them from each profile to its increases, and says what was assumed. No score in play changes."""
    groups = [(fighter, w) for fighter, w in enlisted if w.custom and w.role == "henchman" and fighter.profile]
    stated = {group.id: dict(group.profile) for _, group in groups}
    for fighter, group in groups:
        if fighter.raised is not None:
            _set_apart(sheet, group, fighter.raised)
        elif group.alive and group.advances and not group.increases:
            fellows = [stated[other.id] for _, other in groups if other.type == group.type and other is not group]
            raised = _likely(sheet, group, fighter, fellows)
            _set_apart(sheet, group, raised)
            if "henchman_increases" in sheet.rules.numbers:
                yield _assumed(sheet, group, raised)


def _set_apart(sheet: Sheet, group: Warrior, raised: list[str]) -> None:
    for id in raised:
        step = sheet.rules.scale(id).step
        if step and id not in group.increases and group.profile.get(id, -1) >= max(0, step):
            group.profile[id] -= step
            group.increases[id] = step


def _likely(sheet: Sheet, group: Warrior, fighter: Fighter, fellows: Sequence[Profile]) -> list[str]:
    """Against a type of the same name, or else the one type of its warband that its advances would explain.

    Whatever is better than in another group of the type has been raised in any case.
    """
    rules = sheet.rules

    def steps(base: Profile) -> dict[str, int]:
        scales = {id: step for id in group.profile if id in base and (step := rules.scale(id).step)}
        return {id: gain for id, step in scales.items() if (gain := (group.profile[id] - base[id]) // step)}

    def explained(bases: list[Profile]) -> list[list[str]]:
        gains = (steps(base) for base in bases if base)
        return [list(each) for each in gains if set(each.values()) <= {1} and len(each) <= group.advances]

    kinds = [(id, kind) for id, band in rules.warbands.items() for kind in band.fighters.values()]
    own = [cast(Profile, fighter.usual.get("profile", {}))]
    own += [kind.profile for _, kind in kinds if key(kind.name) == key(group.title)]
    peers: list[Profile] = [kind.profile for id, kind in kinds if id == sheet.roster.type and kind.role == "henchman"]
    whole = {tuple(each) for each in explained(peers) if len(each) == group.advances}
    raised = max(explained(own), key=len, default=[]) or (list(whole.pop()) if len(whole) == 1 else [])
    raised += [id for other in fellows for id, gain in steps(other).items() if gain > 0]
    return [id for id in rules.characteristics if id in raised]


def _assumed(sheet: Sheet, group: Warrior, raised: list[str]) -> str:
    earned = f"{group.name}: the file does not say what {group.advances} advance{'s' * (group.advances > 1)} raised."
    names = listed([sheet.rules.characteristics[id] for id in raised])
    taken = f" It is taken to be {names}, which cannot rise again." if raised else ""
    ask = " Enter it under Correct, or a score may rise twice." if len(raised) < group.advances else ""
    return earned + taken + ask
