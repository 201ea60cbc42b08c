"""A team as its pages show it."""

from functools import cached_property

from exploration.expeditions.rules import troops
from rosters.presenters.cards import Card, Tally
from rosters.rules.sheet import Sheet
from rosters.rules.state import Item, Warrior


class MemberCard(Card):
    @property
    def tier(self) -> str:
        tier = troops.rules_of(self.sheet).tiers.get(self.warrior.tier)
        return f"{'allied ' * self.warrior.allied}{tier.name if tier else self.warrior.tier}".strip()

    @property
    def troop(self) -> str:
        """His title, unless his name says it already."""
        return "" if self.warrior.name.startswith(self.warrior.title) else self.warrior.title

    @property
    def issued(self) -> list[Item]:
        return [item for item in self.gear if item.issued]

    @property
    def own(self) -> list[Item]:
        return [item for item in self.gear if not item.issued]

    @cached_property
    def save(self) -> int | None:
        needed = int(self.sheet.figure("save", self.warrior))
        return needed if needed <= 6 else None

    @property
    def skill_cost(self) -> int:
        return int(self.sheet.figure("skill_cost", self.warrior))

    @property
    def plight(self) -> str:
        """How he stands at the table, if not simply well."""
        marks = self.warrior.marks
        if marks.get("down") or marks.get("left"):
            return "out of action" if marks.get("down") else "has left"
        return f"{marks['hurt']} Wound{'s' * (marks['hurt'] > 1)} lost" if marks.get("hurt") else ""


def member_cards(sheet: Sheet, members: list[Warrior]) -> list[MemberCard]:
    """The best troops first."""
    ranks = {id: tier.rank for id, tier in troops.rules_of(sheet).tiers.items()}
    return [MemberCard(sheet, member) for member in sorted(members, key=lambda member: -ranks.get(member.tier, 0))]


def tallies(sheet: Sheet) -> list[Tally]:
    purse, names = sheet.roster.purse, sheet.rules.resources
    rep, gold, spent, own = (
        purse.get("rep", 0),
        purse.get("gold", 0),
        sheet.figure("spent_xp"),
        sheet.figure("own_gear"),
    )
    points = tuple((member.name, member.points) for member in sheet.roster.living)
    parts = ((names["rep"], rep), ("Spent XP", spent), (names["gold"].capitalize(), gold), ("Own items", own))
    share = sheet.rules.numbers["gold_per_rating_point"]
    formula = sheet.rules.figures["rating"].text + f" Here gold and items count 1 for every {share}." * (share > 1)
    ceiling = "The sponsor provides troops up to the team's Rep. Each marker resolved adds 1."
    return [
        Tally("rep", f"{names['rep']} used", troops.rep_in_use(sheet), rep, ceiling, points),
        Tally("gold", names["gold"], gold),
        *([Tally("xp", names["xp"], purse["xp"])] if purse.get("xp") else []),
        Tally("size", "members", sheet.size),
        Tally("rating", "rating", sheet.rating, None, formula, parts),
    ]
