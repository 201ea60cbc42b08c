"""A warband as some file describes it, before any of its names is looked up in a pack."""

from dataclasses import dataclass, field

from campaign.engine.errors import Refused

MOST_FIGHTERS = 100
MOST_IN_GROUP = 50
MOST_EACH = 60
MOST_EXPERIENCE = 999
HIGHEST_SCORE = 100
MOST_THINGS = 1000


@dataclass(frozen=True)
class Mention:
    """An item, skill, spell or injury by name. `kind` is which, or "rule" where the file does not say.

    One that could be an item as well as a rule is "any".
    """

    name: str
    kind: str
    count: int = 1
    text: str = ""
    paid: int | None = None
    modifies: dict[str, int] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.count} × {self.name}" if self.count > 1 else self.name


@dataclass
class Fighter:
    """A warrior or a group. What the file leaves unsaid is empty or None.

    `columns` are values under the file's own labels; those that are characteristics move to `profile`.
    `usual` is what the file's tool knows of the type, as the fields of a `FighterType`, for a pack that lacks it.
    `with_kit` means that the file leaves out what comes with the type. `choice` is the player's word on the type,
    and `raised` on which characteristics a home-made henchman's advances went to.
    """

    name: str
    type: str
    role: str = ""
    count: int = 1
    experience: int | None = None
    leader: bool = False
    columns: dict[str, str] = field(default_factory=dict)
    profile: dict[str, int] = field(default_factory=dict)
    before_gear: bool = False
    increases: dict[str, int] = field(default_factory=dict)
    gear: list[Mention] = field(default_factory=list)
    traits: list[Mention] = field(default_factory=list)
    skill_lists: list[str] = field(default_factory=list)
    with_kit: bool = False
    cost: int | None = None
    misses: int = 0
    fate: str = ""
    left_out: bool = False
    notes: list[str] = field(default_factory=list)
    usual: dict[str, object] = field(default_factory=dict)
    choice: str = ""
    raised: list[str] | None = None


@dataclass
class Description:
    """`game` is the id of a base pack, if the file says. `amounts` move to `purse` as `columns` do to a profile.

    `budget` is gold from which everything owned is still to be taken, and `spent` is what the file says that cost.
    `choice`, `counts_as`, `alignment` and `readings` are the player's corrections. `unplaced` are the keys and columns
    that went to the notes.
    """

    format: str
    game: str = ""
    name: str = ""
    type: str = ""
    amounts: dict[str, str] = field(default_factory=dict)
    purse: dict[str, int] = field(default_factory=dict)
    budget: int | None = None
    spent: int | None = None
    rating: int | None = None
    fighters: list[Fighter] = field(default_factory=list)
    stash: list[Mention] = field(default_factory=list)
    effects: list[Mention] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    choice: str = ""
    counts_as: str = ""
    alignment: str = ""
    readings: dict[str, str] = field(default_factory=dict)

    def require_bounded(self) -> None:
        if not self.fighters:
            raise Refused("There are no warriors in that file.")
        if sum(1 if each.role == "henchman" else each.count or 1 for each in self.fighters) > MOST_FIGHTERS:
            raise Refused(f"An import has at most {MOST_FIGHTERS} warriors and groups.")
        total = sum(mention.count for mention in (*self.stash, *self.effects))
        for fighter in self.fighters:
            who = (fighter.name or fighter.type)[:60]
            if fighter.count > MOST_IN_GROUP:
                raise Refused(f"{who}: a group has at most {MOST_IN_GROUP} models.")
            if max(fighter.experience or 0, int(str(fighter.usual.get("rating") or 0))) > MOST_EXPERIENCE:
                raise Refused(f"{who}: experience and a base rating are at most {MOST_EXPERIENCE}.")
            changes = [amount for each in fighter.traits for amount in each.modifies.values()]
            if max(fighter.misses, *changes, *fighter.increases.values(), 0) > HIGHEST_SCORE:
                raise Refused(f"{who}: a change to a profile, or a number of battles, is at most {HIGHEST_SCORE}.")
            own = sum(mention.count for mention in (*fighter.gear, *fighter.traits)) + len(fighter.skill_lists)
            if own > MOST_EACH:
                raise Refused(f"{who}: a warrior has at most {MOST_EACH} items, skills and injuries.")
            total += own * (1 if fighter.role == "henchman" else fighter.count or 1)
        if total > MOST_THINGS:
            raise Refused(f"An import has at most {MOST_THINGS:,} items, skills and injuries in all.")
