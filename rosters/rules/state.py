"""A roster as plain data. Rules run on this; `store.py` loads it and writes back the difference."""

from dataclasses import dataclass, field
from typing import Any

from campaign.engine.changes import Change, Record, Records


@dataclass
class Warrior:
    """A Hero, a hired sword or a whole henchman group. `profile` is as he was hired; `increases` are advances.

    `custom` holds the fighter type of a home-made warrior. `marks` last from one battle to the next.
    One drawn from an army list has its `tier`, may be `allied`, and ties up `points`.
    """

    id: str
    name: str
    type: str
    title: str
    role: str
    place: int = 0
    count: int = 1
    lost: int = 0
    fate: str = ""
    leader: bool = False
    experience: int = 0
    advances: int = 0
    paid: int = 0
    profile: dict[str, int] = field(default_factory=dict)
    increases: dict[str, int] = field(default_factory=dict)
    skill_lists: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    marks: dict[str, Any] = field(default_factory=dict)
    custom: dict[str, Any] = field(default_factory=dict)
    flagged: bool = False
    notes: str = ""
    tier: str = ""
    allied: bool = False
    points: int = 0

    @property
    def alive(self) -> bool:
        """Still with the warband. Those who are not stay on file, with their gear."""
        return self.count > 0


@dataclass
class Item:
    """One item in the stash, or one for each model of its `holder`. `value` is its own sale value, if it has one.

    One that a sponsor `issued` is never sold, moved or rated.
    """

    id: str
    type: str
    name: str
    holder: str | None = None
    paid: int = 0
    value: int | None = None
    spell: str = ""
    custom: dict[str, Any] = field(default_factory=dict)
    flagged: bool = False
    issued: bool = False


@dataclass
class Effect:
    """A curse, boon or injury, on the warband or its `holder`. It carries its own `definition`, a `Trait`."""

    id: str
    name: str
    text: str
    kind: str
    holder: str | None = None
    tag: str = ""
    starts: str = ""
    until: str = ""
    times: int = 1
    item: str | None = None
    definition: dict[str, Any] = field(default_factory=dict)


Part = Warrior | Item | Effect
_NESTED = (dict, list)
PARTS: dict[str, type[Part]] = {"warrior": Warrior, "item": Item, "effect": Effect}


@dataclass
class Roster:
    """`custom` holds a home-made type of warband, and `type` is then the one that it counts as."""

    id: str
    name: str
    type: str
    status: str = "draft"
    tags: list[str] = field(default_factory=list)
    purse: dict[str, int] = field(default_factory=dict)
    marks: dict[str, Any] = field(default_factory=dict)
    notes: str = ""
    warriors: list[Warrior] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    custom: dict[str, Any] = field(default_factory=dict)

    @property
    def living(self) -> list[Warrior]:
        return [warrior for warrior in self.warriors if warrior.count]

    @property
    def leader(self) -> Warrior | None:
        return next((warrior for warrior in self.living if warrior.leader), None)

    def warrior(self, id: str | None) -> Warrior | None:
        return next((warrior for warrior in self.warriors if warrior.id == id), None)

    def gear(self, holder: Warrior | None) -> list[Item]:
        """What a warrior carries, or with None the stash."""
        id = holder.id if holder else None
        return [item for item in self.items if item.holder == id]

    def effects_on(self, holder: Warrior | None) -> list[Effect]:
        id = holder.id if holder else None
        return [effect for effect in self.effects if effect.holder == id]

    @property
    def effects_in_force(self) -> list[Effect]:
        """On the warband or on anyone still with it."""
        holders = {None, *(warrior.id for warrior in self.living)}
        return [effect for effect in self.effects if effect.holder in holders]

    def parts(self, kind: str) -> list[Any]:
        parts: list[Any] = getattr(self, f"{kind}s")
        return parts

    def copy(self) -> "Roster":
        twin = Roster(**_copy(vars(self)))
        for kind, part in PARTS.items():
            twin.parts(kind)[:] = [part(**_copy(vars(each))) for each in self.parts(kind)]
        return twin

    def records(self) -> Records:
        """As the ledger records it. The name and status belong to the league's entrant."""
        own = {name: getattr(self, name) for name in ("type", "tags", "purse", "marks", "notes", "custom")}
        records: dict[tuple[str, str], Record] = {("warband", self.id): _copy(own) | {"entrant": self.id}}
        for kind in PARTS:
            for part in self.parts(kind):
                record = _copy(vars(part)) | {"warband": self.id}
                records[kind, record.pop("id")] = record
        return records

    def take_back(self, change: Change) -> None:
        """Reverse an earlier change to a warrior, item or effect, keeping what has happened to it since."""
        if change.kind not in PARTS:
            return
        parts = self.parts(change.kind)
        part = next((part for part in parts if part.id == change.id), None)
        if change.before is None:
            parts[:] = [other for other in parts if other is not part]
        elif change.after is None:
            fields = {name: value for name, value in _copy(change.before).items() if name != "warband"}
            parts.append(PARTS[change.kind](id=change.id, **fields))
        elif part:
            for name, before in change.before.items():
                setattr(part, name, _undone(getattr(part, name), before, change.after[name]))


def _copy(value: Any) -> Any:
    """Of plain JSON. Several times faster than `deepcopy`, and every write calls it for the whole roster."""
    if isinstance(value, dict):
        return {name: _copy(inner) if isinstance(inner, _NESTED) else inner for name, inner in value.items()}
    return (
        [_copy(inner) if isinstance(inner, _NESTED) else inner for inner in value] if isinstance(value, list) else value
    )


def _undone(now: Any, before: Any, after: Any) -> Any:
    if type(now) is type(before) is type(after) is int:
        return now + before - after
    if isinstance(now, dict):
        untouched = {key: value for key, value in now.items() if before.get(key) == after.get(key)}
        return untouched | {key: value for key, value in before.items() if value != after.get(key)}
    return _copy(before)
