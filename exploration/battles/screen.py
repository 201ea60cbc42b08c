"""What one side's page shows of a battle."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from campaign.leagues.models import Side
from campaign.leagues.operations.battles import MOST_SIDES, outcome
from campaign.ledger.hashing import digest
from exploration.battles import routing, throwing
from exploration.battles.briefing import Briefing, briefing
from exploration.battles.tallies import Field, Fighter, up_to
from rosters.presenters.at_the_table import TableCard
from rosters.schema.battles import BattleScenario


@dataclass(frozen=True)
class Entry:
    """One field of the tally. `most` is for a count."""

    name: str
    label: object
    value: str
    open: bool
    most: str = ""


def layout_of(field: Field, own: Side) -> str:
    """It changes when the page needs other fields, or other words."""
    fields = {name: valid and valid[:20] for name, valid in field.open_fields(own).items()}
    rolled = field.tally.marks.get("thrown:scenario")
    return digest(
        json.dumps([fields, outcome(field.sides), field.begun(own), field.scenario_name, rolled, field.battle.place])
    )[:16]


def rout_tests_in(field: Field) -> dict[str, dict[str, Any]]:
    return {name: asdict(thrown) for name, thrown in throwing.throws_in(field).items() if name != "scenario"}


def _changed(typed: dict[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    """Only what the player changed is shown again, or the rest would write over the other side's taps."""
    try:
        shown = dict(json.loads(typed.get("shown", "")))
    except (ValueError, TypeError, RecursionError):
        shown = {}
    return {name: typed.get(name, "") for name in fields if typed.get(name, "") != shown.get(name, "")}


class Screen:
    """`typed` is a form that could not be saved, to be shown as it was sent."""

    def __init__(self, field: Field, own: Side, typed: dict[str, Any] | None = None) -> None:
        self.field, self.own, self.rules = field, own, field.rules
        self.fields = field.open_fields(own)
        self.marks = field.tally.marks | (_changed(typed, self.fields) if typed else {})
        self.others = [side for side in field.sides if side != own]
        self.counts = None if field.battle.reported else field.rules.battle_screen

    def entry(self, name: str, label: object = "") -> Entry:
        valid = self.fields.get(name)
        return Entry(name, label, self.marks.get(name, ""), name in self.fields, valid[-1] if valid else "")

    # Before the game

    @cached_property
    def briefings(self) -> list[tuple[Side, Briefing]]:
        field = self.field
        sides = [self.own] if field.battle.reported else [self.own, *self.others]
        return [(side, briefing(field.sheets[side], side, field.sides)) for side in sides if side.entrant]

    @cached_property
    def scenario(self) -> BattleScenario | None:
        return self.field.scenario

    @property
    def choosing(self) -> dict[str, Any]:
        field, groups = self.field, defaultdict[str, list[str]](list)
        for each in self.rules.battle_scenarios.values():
            groups[each.group].append(each.name)
        if (named := self.marks.get("scenario")) and not any(named in names for names in groups.values()):
            groups["This battle"].append(named)
        picker, rolled, table = throwing.who_picks(field), self._throws.get("scenario"), throwing.scenario_table(field)
        to_roll = table if table and table.dice and not (field.scenario_name or picker or rolled) else None
        return {
            "groups": list(groups.items()),
            "picked": self.entry("scenario"),
            "typed": self.entry("own-scenario"),
            "picker": picker,
            "rolled": rolled,
            "dice": [range(1, sides + 1) for sides in to_roll.dice.sides] if to_roll and to_roll.dice else [],
        }

    # The game

    @cached_property
    def sides(self) -> list[dict[str, Any]]:
        field = self.field
        return [
            {
                "side": side,
                "fighters": [self._fighter(side, fighter) for fighter in field.fighters(side)],
                "attackers": field.attackers(side),
                "settled": bool(field.settled(side)),
            }
            for side in (self.own, *self.others)
            if side.entrant
        ]

    def _fighter(self, side: Side, fighter: Fighter) -> dict[str, Any]:
        sheet, counts = self.field.sheets[side], self.counts
        warrior = sheet.roster.warrior(fighter.id) if counts else None
        wounds = sheet.characteristic(warrior, counts.wounds) if warrior and counts and counts.wounds else 0
        models = [
            {
                "key": key,
                "name": name,
                "down": self.entry(f"down:{key}"),
                "by": self.marks.get(f"by:{key}", ""),
                "state": self.marks.get(f"state:{key}", ""),
                "wounds": wounds > 1 and self.entry(f"wounds:{key}", f"Wounds that {name} has taken"),
            }
            for key, name in fighter.models
        ]
        shown = {"name": fighter.name, "models": models, "group": len(models) > 1, "wounds": wounds}
        if not (warrior and counts):
            return shown
        if counts.followers and sheet.figure(counts.followers, warrior):
            label = f"{self.rules.warrior_figures[counts.followers].name} out of action"
            shown["followers"] = self.entry(f"followers:{fighter.id}", label)
        return shown | {"card": TableCard(sheet, warrior)}

    @cached_property
    def states(self) -> list[tuple[str, str]]:
        return [(id, state.name) for id, state in self.counts.states.items()] if self.counts else []

    @property
    def turn(self) -> Entry:
        return self.entry("turn", "Turn")

    @property
    def each_turn(self) -> list[tuple[str, str, list[dict[str, Any]]]]:
        """Each rule that falls due at the start of the side's turn, with what it does and who has it."""
        found = defaultdict[tuple[str, str], list[dict[str, Any]]](list)
        for fighter in self.sides[0]["fighters"]:
            for rule in fighter["card"].each_turn if "card" in fighter else ():
                found[rule.name, rule.text].append(fighter)
        return [(name, text, fighters) for (name, text), fighters in found.items()]

    @cached_property
    def _throws(self) -> dict[str, throwing.Thrown]:
        return throwing.throws_in(self.field)

    @cached_property
    def rout(self) -> dict[str, Any] | None:
        """`facts` are what the page's script needs to keep this up to date with no signal."""
        field, own = self.field, self.own
        if not (self.counts and (at := routing.threshold(field, own))):
            return None
        nerves, tries = routing.nerves(field, own), routing.second_tries(field.sheets[own])
        tests = {name: asdict(thrown) for name, thrown in self._throws.items() if name != "scenario"}
        facts = {
            "side": str(own.uuid),
            "at": at,
            "tests": tests,
            "tries": tries,
            "states": {id: [state.commands, state.casualty] for id, state in self.counts.states.items()},
            "nerves": [asdict(nerve) | {"odds": nerve.odds} for nerve in nerves],
        }
        test, dice = routing.rout_test(field, own, nerves), max((nerve.dice for nerve in nerves), default=2)
        return {"at": at, "test": test, "tests": tests, "facts": facts, "dice": [range(1, 7)] * dice}

    # Afterwards

    @property
    def results(self) -> list[dict[str, Entry]]:
        sides = [self.own, *self.others] if len(self.others) > 1 else [self.own]
        return [{name: self.entry(f"{name}:{side.uuid}", side) for name in ("result", "alliance")} for side in sides]

    @property
    def alliances(self) -> list[str]:
        return up_to(MOST_SIDES // 2)

    def _for_each_fighter(self, kind: str) -> list[Entry]:
        entries = (self.entry(f"{kind}:{each.id}", each.name) for each in self.field.fighters(self.own))
        return [entry for entry in entries if entry.open]

    @property
    def kills(self) -> list[Entry]:
        return self._for_each_fighter("kills")

    @property
    def experience(self) -> list[Entry]:
        return self._for_each_fighter("xp")

    @property
    def by_hand(self) -> dict[str, Entry]:
        words = self.rules.resources
        return {id: self.entry(f"{id}:{self.own.uuid}", words.get(id, "")) for id in ("treasure", "gold", "items")}

    @cached_property
    def objectives(self) -> list[tuple[Any, list[Entry]]]:
        found: dict[str, tuple[Any, list[Entry]]] = {}
        for name, objective, whose in self.field.aims(self.own):
            label = objective.name if objective.who == "warband" else self.field.names[whose]
            found.setdefault(name.split(":")[1], (objective, []))[1].append(self.entry(name, label))
        return list(found.values())
