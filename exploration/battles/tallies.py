"""The tally of a battle: results, casualties and kills, which every side's phone shares.

It is a flat mapping from the name of a form field to its value:

    result:SIDE  alliance:SIDE  treasure:SIDE  type:SIDE (a guest's)  scenario
    down:WARRIOR:MODEL  by:WARRIOR:MODEL (a warrior or a side)  kills:WARRIOR (of guests)  xp:WARRIOR
    own-scenario (a typed one)  aim:OBJECTIVE:SIDE or WARRIOR  gold:SIDE  items:SIDE

These matter only while the game is on the table:

    turn  state:WARRIOR:MODEL  wounds:WARRIOR:MODEL (lost)  followers:WARRIOR (out of action)

And these give the entry that logged a throw, with its outcome:

    thrown:scenario  thrown:SIDE:TURN:TRY
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from typing import Any

from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from campaign.leagues.models import Battle, Campaign, Side
from campaign.leagues.operations.battles import MOST_SIDES, sides_of
from exploration.battles.briefing import rating_gap
from exploration.battles.spoils import items_in
from exploration.city.holdings import known_to_rules
from exploration.models import Sequence as Played
from exploration.models import Tally
from exploration.sequences.playing import NO_BATTLE
from rosters.models import Warband
from rosters.rules.read_only_sheet import ReadOnlySheet
from rosters.rules.sheet import Sheet
from rosters.schema.battles import BattleScenario, Objective
from rosters.store import load_roster, warband_rules

Marks = dict[str, str]
MOST_KILLS, MOST_AWARDED, LONGEST_SCENARIO = 9, 30, 80
MOST_GOLD, LONGEST_ITEMS, MOST_TURNS, MOST_WOUNDS = 2000, 300, 50, 99
PASSING = ("turn", "state:", "wounds:", "followers:")
COUNTS = dict.fromkeys(("xp", "treasure", "gold", "aim"), "A scenario award")
COUNTS |= {"turn": "The turn", "wounds": "A count of wounds", "followers": "A count of casualties"}
OPPOSITE = {"won": "lost", "drew": "drew", "lost": "won"}


@dataclass(frozen=True)
class Fighter:
    """A warrior or group as it took the field. `traits` are its rank and its tags."""

    id: str
    name: str
    count: int
    named: bool
    leader: bool
    traits: Sequence[str] = ()

    @property
    def models(self) -> list[tuple[str, str]]:
        """The key and label of each."""
        return [
            (f"{self.id}:{n}", f"{self.name} ({n} of {self.count})" if self.count > 1 else self.name)
            for n in range(1, self.count + 1)
        ]


def line_up(sheet: Sheet) -> list[Fighter]:
    present = [warrior for warrior in sheet.roster.living if not sheet.absences(warrior)]
    present.sort(key=lambda warrior: warrior.role == "henchman")
    singly = not sheet.rules.has_groups
    return [
        Fighter(w.id, w.name, w.count, singly or w.role != "henchman", w.leader, [w.role, *sheet.type_of(w).tags])
        for w in present
    ]


@cache
def up_to(most: int) -> list[str]:
    return [str(number) for number in range(1, most + 1)]


class Field:
    """A battle with its tally and everyone who took part."""

    def __init__(self, campaign: Campaign, battle: Battle) -> None:
        self.campaign, self.battle, self.sides = campaign, battle, sides_of(battle)
        self.packs: list[str] = campaign.packs[battle.setting]
        self.rules = warband_rules(self.packs)
        self.tally = Tally.objects.filter(battle=battle).first() or Tally(battle=battle)
        self._line_ups: dict[Side, list[Fighter]] = {}

    @cached_property
    def sheets(self) -> dict[Side, Sheet]:
        entrants = {side: side.entrant for side in self.sides if side.entrant}
        warbands = {each.entrant_id: each for each in Warband.objects.filter(entrant__in=entrants.values())}
        for entrant in entrants.values():
            warbands[entrant.pk].entrant = entrant
        return {side: ReadOnlySheet(self.rules, load_roster(warbands[each.pk])) for side, each in entrants.items()}

    @property
    def scenario_name(self) -> str:
        marks = {} if self.battle.reported else self.tally.marks
        return str(marks.get("own-scenario") or marks.get("scenario") or self.battle.scenario)

    @property
    def scenario(self) -> BattleScenario | None:
        return self.rules.scenario_named(self.scenario_name)

    @cached_property
    def played_on(self) -> dict[int | None, dict[str, Any]]:
        """By side: the facts of its post-battle, or of the last catch-up that it has taken up."""
        played = Played.objects.filter(side__in=self.sides, kind__in=[Played.Kind.POST_BATTLE, Played.Kind.CATCH_UP])
        untouched = played.filter(kind=Played.Kind.CATCH_UP, runs=None).values("pk")
        return dict(played.exclude(pk__in=untouched).order_by("pk").values_list("side", "battle"))

    @cached_property
    def names(self) -> dict[str, str]:
        """Of each side, fighter and model, by its key."""
        names = {str(side.uuid): side.name for side in self.sides}
        for fighter in (fighter for side in self.sides for fighter in self.fighters(side)):
            names |= {fighter.id: fighter.name, **dict(fighter.models)}
        return names

    def begun(self, side: Side) -> bool:
        return side.pk in self.played_on

    def fighters(self, side: Side) -> list[Fighter]:
        if (fixed := self.tally.line_ups.get(str(side.uuid))) is not None:
            return [Fighter(**fighter) for fighter in fixed]
        if side not in self._line_ups:
            self._line_ups[side] = line_up(self.sheets[side]) if side.entrant else []
        return self._line_ups[side]

    def fix_line_ups(self) -> None:
        """Keep every side as it took the field, whatever becomes of its roster."""
        for side in self.sides:
            if side.entrant:
                self.tally.line_ups[str(side.uuid)] = [asdict(fighter) for fighter in self.fighters(side)]
        self.tally.save()

    def allow_for_late_rolls(self, side: Side) -> None:
        """Rolls that were due before the battle may have been made since, to name a leader or keep someone at home.

        Whoever the record names did fight, whatever they say.
        """
        now = {fighter.id: fighter for fighter in line_up(self.sheets[side])}
        named = {name.split(":")[1] for name in self.tally.marks if name.startswith(("down:", "kills:"))}
        named |= {by for enemy in self.sides for _, _, by in self.casualties(enemy)}
        kept = [fighter for fighter in self.fighters(side) if fighter.id in now or fighter.id in named]
        if not any(fighter.leader for fighter in self.fighters(side)):
            kept = [replace(fighter, leader=now.get(fighter.id, fighter).leader) for fighter in kept]
        self.tally.line_ups[str(side.uuid)] = [asdict(fighter) for fighter in kept]
        self.tally.save()

    def settled(self, side: Side) -> set[str]:
        """The keys of the models whose injuries the side has taken up. Those stay out of action."""
        fared, keys = self.played_on.get(side.pk, {}).get("warriors", {}), set[str]()
        for fighter in self.fighters(side) if fared else ():
            down = [key for key, _ in fighter.models if f"down:{key}" in self.tally.marks]
            keys.update(down[: fared.get(fighter.id, {}).get("down", 0)])
        return keys

    def attackers(self, side: Side) -> list[tuple[str, str, Side]]:
        """Who may have downed one of this side: the value, its label, and that enemy's side."""
        enemies = side.enemies_among(self.sides)
        found = [(f.id, f.name, enemy) for enemy in enemies for f in self.fighters(enemy) if f.named]
        if len(enemies) > 1:
            return found + [(str(enemy.uuid), f"Another of {enemy}", enemy) for enemy in enemies]
        return found + [(str(enemy.uuid), "Someone else", enemy) for enemy in enemies if found]

    def aims(self, own: Side) -> Iterator[tuple[str, Objective, str]]:
        """Each thing that the side can tap for the scenario: its field, its objective, and whose it is."""
        for id, objective in self.scenario.objectives.items() if self.scenario else ():
            fighters = self.fighters(own)
            able = {"warband": [str(own.uuid)], "warrior": [each.id for each in fighters]}
            able["hero"] = [each.id for each in fighters if "hero" in each.traits]
            able["leader"] = [each.id for each in fighters if each.leader]
            yield from ((f"aim:{id}:{whose}", objective, whose) for whose in able[objective.who])

    def open_fields(self, own: Side) -> dict[str, Any]:
        """The fields on this side's form, each with the values that it may take (None for any text)."""
        return dict(self._open_fields(own)) | ({} if self.battle.reported else self.passing_fields)

    @cached_property
    def passing_fields(self) -> dict[str, Any]:
        if not (screen := self.rules.battle_screen):
            return {}
        fields, states = {"turn": up_to(MOST_TURNS)}, list(screen.states)
        for fighter in (fighter for side in self.sides for fighter in self.fighters(side)):
            fields[f"followers:{fighter.id}"] = up_to(MOST_AWARDED)
            for key, _ in fighter.models:
                fields |= {f"state:{key}": states, f"wounds:{key}": up_to(MOST_WOUNDS)}
        return fields

    def _open_fields(self, own: Side) -> Iterator[tuple[str, Any]]:
        amounts = up_to(MOST_AWARDED)
        if not self.battle.reported:
            yield from (("scenario", None), ("own-scenario", None))
            for side in self.sides if len(self.sides) > 2 else [own]:
                yield f"result:{side.uuid}", Side.Result.values
                if len(self.sides) > 2:
                    yield f"alliance:{side.uuid}", amounts[: MOST_SIDES // 2]
        if "scenarios" not in self.rules.tables:  # which ask for their rewards themselves
            yield f"treasure:{own.uuid}", amounts
        # What takes dice or items is paid once, as the post-battle begins.
        if self.rules.battle_scenarios and not self.begun(own):
            yield from ((f"gold:{own.uuid}", up_to(MOST_GOLD)), (f"items:{own.uuid}", None))
        for name, objective, _ in self.aims(own):
            if not (objective.do and self.begun(own)):
                yield name, up_to(objective.most)
        for fighter in self.fighters(own):
            if "scenario_experience" in self.rules.marks:
                yield f"xp:{fighter.id}", amounts
            if fighter.named and not all(side.entrant for side in self.sides):
                yield f"kills:{fighter.id}", amounts[:MOST_KILLS]
        for side in self.sides:
            attackers, settled = [value for value, _, _ in self.attackers(side)], self.settled(side)
            for key, _ in (model for fighter in self.fighters(side) for model in fighter.models):
                if key not in settled:
                    yield f"down:{key}", ["1"]
                yield f"by:{key}", attackers

    def seen_by(self, own: Side) -> Marks:
        """The part of the tally that is on this side's form."""
        fields, marks = self.open_fields(own), self.tally.marks
        return {
            name: marks[name] for name, valid in fields.items() if marks.get(name) in (valid or [marks.get(name, "")])
        }

    def read(self, own: Side, sent: Mapping[str, Any]) -> Marks:
        """The marks in a form. A value that its field cannot take is refused."""
        marks = {}
        for name, valid in self.open_fields(own).items():
            if value := self.checked(name, valid, str(sent.get(name, ""))):
                marks[name] = value
        return marks

    def checked(self, name: str, valid: list[str] | None, sent: str) -> str:
        value, kind = sent.strip(), name.partition(":")[0]
        if valid is None:
            what, longest = ("The items", LONGEST_ITEMS) if kind == "items" else ("A scenario's name", LONGEST_SCENARIO)
            if len(value) > longest or not value.isprintable():
                raise Refused(f"{what} must be one line of at most {longest} characters.")
            if kind == "items":
                items_in(self.rules, value)
            return value
        if value in ("", "0") or value in valid:
            return "" if value == "0" else value
        if what := COUNTS.get(kind, ""):
            raise Refused(f"{what} is a whole number from 0 to {valid[-1]}, not “{value[:20]}”.")
        raise Refused("The rosters have changed since this page was opened. Check it and try again.")

    def results(self) -> dict[int, str]:
        return {side.pk: self.tally.marks.get(f"result:{side.uuid}", "") for side in self.sides}

    def alliances(self) -> dict[int, int]:
        return {side.pk: int(self.tally.marks.get(f"alliance:{side.uuid}", 0)) for side in self.sides}

    def casualties(self, side: Side) -> list[tuple[Fighter, str, str]]:
        """Each model that is down: its warrior, its label, and the value of who downed it."""
        marks = self.tally.marks
        return [
            (fighter, label, marks.get(f"by:{key}", ""))
            for fighter in self.fighters(side)
            for key, label in fighter.models
            if f"down:{key}" in marks
        ]

    def as_known_to_rules(self, own: Side) -> dict[str, Any]:
        """What this side's post-battle knows as `battle`."""
        items = items_in(self.rules, self.tally.marks.get(f"items:{own.uuid}", ""), strict=False)
        opponents = [self._opponent(enemy) for enemy in own.enemies_among(self.sides)]
        where = known_to_rules(self.campaign, self.rules, own, self.sides)
        return self.facts(own) | where | {"items": items, "opponents": opponents}

    def as_known_beforehand(self, own: Side) -> dict[str, Any]:
        """What its pre-battle knows. The `result` is empty, unless these rolls are being made late."""
        enemies = own.enemies_among(self.sides)
        return NO_BATTLE | {
            "result": own.result,
            "against": listed(enemies),
            "rating_gap": rating_gap(own, self.sides),
            "opponents": [self._opponent(enemy) for enemy in enemies],
        }

    def facts(self, own: Side) -> dict[str, Any]:
        """The part of that which the record alone decides."""
        marks, enemies = self.tally.marks, own.enemies_among(self.sides)
        kills = Counter(by for enemy in enemies for _, _, by in self.casualties(enemy))
        ours = {str(own.uuid), *(fighter.id for fighter in self.fighters(own))}
        downed = [f for enemy in enemies for f, _, by in self.casualties(enemy) if by in ours or len(self.sides) == 2]
        tapped = [(name, aim, whose, int(marks[name])) for name, aim, whose in self.aims(own) if name in marks]
        earned = Counter[str]()
        for _, objective, whose, times in tapped:  # what the whole warband earns goes to each of it
            for id in [each.id for each in self.fighters(own)] if objective.who == "warband" else [whose]:
                earned[id] += objective.experience * times
        warriors: dict[str, dict[str, Any]] = {
            fighter.id: {
                "down": 0,
                "led": int(fighter.leader),
                "kills": kills[fighter.id] + int(marks.get(f"kills:{fighter.id}", 0)),
                "scenario_experience": int(marks.get(f"xp:{fighter.id}", 0)) + earned[fighter.id],
            }
            for fighter in self.fighters(own)
        }
        attackers = {value: (label, side) for value, label, side in self.attackers(own)}
        for fighter, _, by in self.casualties(own):
            warriors[fighter.id]["down"] += 1
            if by in attackers and fighter.count == 1:
                label, side = attackers[by]
                warriors[fighter.id] |= {"foe": str(side.uuid), "attacker": "" if by == str(side.uuid) else label}
        return {
            "result": own.result,
            "won": own.result == Side.Result.WON,
            "against": listed(enemies),
            "rating_gap": rating_gap(own, self.sides),
            "treasure": int(marks.get(f"treasure:{own.uuid}", 0)) + sum(aim.treasure * n for _, aim, _, n in tapped),
            "gold": int(marks.get(f"gold:{own.uuid}", 0)),
            "objectives": [[name.split(":")[1], whose, times] for name, _, whose, times in tapped],
            "scenario": self.battle.scenario,
            "downed": [trait for fighter in downed for trait in fighter.traits],
            "warriors": warriors,
            "line_up": list(warriors),
        }

    def _opponent(self, side: Side) -> dict[str, Any]:
        sheet = self.sheets.get(side)
        kind = sheet.type if sheet else self.rules.warbands.get(self.tally.marks.get(f"type:{side.uuid}", ""))
        return {
            "id": str(side.uuid),
            "warband": sheet.roster.id if sheet else None,
            "name": side.name,
            "leader": next((each.name for each in self.fighters(side) if each.leader), f"the leader of {side}"),
            "kin": f"all {kind.name}" if kind else f"every warband like {side}",
            "tags": sheet.roster.tags if sheet else kind.tags if kind else [],
            "type_tags": sheet.counts_as.tags if sheet else kind.tags if kind else [],
        } | (self._brought(side, sheet) if sheet else {})

    def _brought(self, side: Side, sheet: Sheet) -> dict[str, list[str]]:
        """The types, gear and spells of those who took the field, whatever has become of them since."""
        ids = {fighter.id for fighter in self.fighters(side)}
        present = [warrior for warrior in sheet.roster.warriors if warrior.id in ids]
        # Something as large as a wagon comes along without a bearer.
        items = [item for item in sheet.roster.items if item.holder in ids or sheet.rule_of(item).works_in_stash]
        return {
            "fighters": sorted({warrior.type for warrior in present}),
            "gear": sorted({item.type for item in items}),
            "spells": sorted({id for warrior in present for id in sheet.spells(warrior)}),
        }


def tap_in(field: Field, own: Side, shown: Marks, sent: Marks) -> list[str]:
    """Store what this player changed since the page was `shown`, and leave alone what others did meanwhile.

    Returns the fields that were not stored, because someone else has changed them too.
    `field` was read under the campaign's lock, which the caller still holds.
    """
    tally, stored, contested = field.tally, field.seen_by(own), []
    for name in field.open_fields(own):
        if sent.get(name) in (shown.get(name), stored.get(name)):
            continue
        if stored.get(name) != shown.get(name):
            contested.append(name)
        else:
            tally.marks[name] = sent.get(name, "")
    if len(field.sides) == 2 and not field.battle.reported:
        [other] = [side for side in field.sides if side != own]
        tally.marks[f"result:{other.uuid}"] = OPPOSITE.get(tally.marks.get(f"result:{own.uuid}", ""), "")
    tally.marks = {name: value for name, value in tally.marks.items() if value}
    tally.save()
    return contested
