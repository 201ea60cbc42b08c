"""A roster as plain text, in short lines that survive any chat."""

from collections import Counter
from collections.abc import Iterable

from rosters.presenters import cards
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior


def counted(names: Iterable[str]) -> list[str]:
    return [f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items()]


def _effects(sheet: Sheet, holder: Warrior | None) -> list[str]:
    return [
        f"{each.effect.name}{f' ×{each.count}' * (each.count > 1)}{f' ({each.ends[:-1].lower()})' * bool(each.ends)}"
        for each in cards.lasting(sheet, holder)
    ]


def _listed(label: str, names: list[str]) -> list[str]:
    return [f"{label}: {'; '.join(names)}"] if names else []


def _warrior(card: cards.Card) -> list[str]:
    warrior, sheet = card.warrior, card.sheet
    about = [warrior.title] * (warrior.title != warrior.name) + ["leader"] * warrior.leader
    if tier := getattr(sheet.rules, "tiers", {}).get(warrior.tier):  # drawn from an army list
        about += [f"{'allied ' * warrior.allied}{tier.name}", f"{warrior.points} points"]
    about += [f"{warrior.experience} {sheet.rules.terms.xp}"] if warrior.experience or card.track else []
    heading = f"{f'{warrior.count} × ' * (warrior.count > 1)}{warrior.name}"
    spells = [f"{each.spell.name} ({each.difficulty}+)" if each.difficulty else each.spell.name for each in card.spells]
    return [
        f"{heading} ({', '.join(about)})" if about else heading,
        " ".join(f"{s.id}{' ' * (len(s.id) > 2)}{s.shown}" for s in card.scores if s.value is not None),
        *_listed("Equipment", counted(item.name for item in card.gear)),
        *_listed(sheet.rules.terms.Skills, [skill.name for skill in card.skills]),
        *_listed("Spells", spells),
        *_listed("Effects", _effects(sheet, warrior)),
    ]


def as_chat(sheet: Sheet) -> str:
    roster = sheet.roster
    figures = " · ".join(f"{each.name} {each.value}" for each in cards.tallies(sheet))
    blocks = [[f"{roster.name} ({sheet.type.name})", figures[:1].upper() + figures[1:]]]
    for title, ranked in cards.sections(sheet):
        told = [list(filter(None, _warrior(card))) for card in ranked]
        blocks += [[title.upper(), *told[0]], *told[1:]]
    stash = counted(item.name for item in roster.gear(None))
    blocks.append([*_listed("Stash", stash), *_listed("Effects", _effects(sheet, None))])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
