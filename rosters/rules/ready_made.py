"""A legal, sensibly armed warband of any type: the one that its pack lists, or else one worked out."""

from campaign.engine.errors import Refused
from rosters.rules import legality, market, outfitting, recruiting
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.schema.fighters import FighterType, Pattern

# Percentages of the starting gold: the most for all the Heroes, for one henchman, and what is kept for extras.
HEROES, ONE_HENCHMAN, EXTRAS = 58, 11, 10
# Percentages again: the most for one item.
PLAIN, GOOD, FINE, COSTLY = 2, 3, 5, 10
GROUPS = 3


def fill(sheet: Sheet) -> None:
    """Fill an empty draft."""
    muster = _Muster(sheet)
    if sheet.type.ready_made:
        muster.follow(sheet.type.ready_made)
    else:
        muster.work_out()


def _breaches(sheet: Sheet) -> int:
    """Those that a hire can cause. Being too few is left out, as every hire helps with that."""
    own = sum(len(legality.of_warrior(sheet, warrior)) for warrior in sheet.roster.living)
    return own + len(sheet.broken(sheet.type.limits))


class _Muster:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.purse = sheet, market.gold(sheet)
        listed = {id: category for id, category in sheet.rules.categories.items() if category.listed}
        # A skill can open a category of weapons. The first such is for close combat.
        weapons = [id for id, category in listed.items() if category.opened_by]
        self.close, self.ranged = weapons[:1], weapons[1:]
        self.armour = [id for id in listed if id not in weapons]

    def share(self, percent: int) -> int:
        return self.purse * percent // 100

    def follow(self, patterns: list[Pattern]) -> None:
        """House rules may have changed the prices, the lists or the purse since the patterns were written."""
        for pattern in patterns:
            last = None
            for _ in range(pattern.count):
                if not (last and self.enlarge(last, keep=0)) and not (last := self.copy_of(pattern)):
                    break
        while self.add_model(keep=0):
            pass

    def copy_of(self, pattern: Pattern) -> Warrior | None:
        """He goes without what is no longer sold to him, but stays at home if the gold runs out."""
        sheet = self.sheet
        before, breaches = sheet.roster.copy(), _breaches(sheet)
        try:
            warrior = recruiting.hire(sheet, pattern.type, recruiting.type_on_offer(sheet, pattern.type))
            lacking = False
            for id in pattern.items:
                ware = outfitting.ware(sheet, warrior, id)
                if ware and ware.closed in ("", market.too_dear(sheet, ware.price)):
                    outfitting.buy(sheet, warrior, id)
                else:
                    lacking = True
            if lacking and not any(item.paid for item in sheet.roster.gear(warrior)):
                self.arm(warrior)
            if lacking and _breaches(sheet) > breaches:
                self.put_right(warrior, breaches)
        except Refused:
            vars(sheet.roster).update(vars(before))
            return None
        return warrior

    def work_out(self) -> None:
        fighters = self.sheet.type.fighters
        for id, kind in sorted(fighters.items(), key=lambda pair: not pair[1].leader):
            for _ in range(kind.min):
                self.take_on(id, kind, keep=0)
        heroes = [(id, kind) for id, kind in fighters.items() if kind.role == "hero"]
        while sum(self.take_on(id, kind, keep=self.purse - self.share(HEROES)) for id, kind in heroes):
            pass
        self.fill_ranks(keep=self.share(EXTRAS))
        self.equip_heroes()
        self.fill_ranks(keep=0)
        for warrior in self.sheet.roster.living:
            self.protect(warrior, COSTLY if warrior.leader else FINE)
        self.sheet.roster.warriors.sort(key=lambda warrior: list(fighters).index(warrior.type))
        for place, warrior in enumerate(self.sheet.roster.warriors, 1):
            warrior.place = place
        self.sheet.roster.purse["gold"] = market.founding_gold(self.sheet)

    def fill_ranks(self, keep: int) -> None:
        henchmen = [(id, kind) for id, kind in self.sheet.type.fighters.items() if kind.role == "henchman"]
        affordable = [(id, kind) for id, kind in henchmen if kind.cost <= self.share(ONE_HENCHMAN)]
        # Those who can be armed and can learn come before beasts.
        affordable.sort(key=lambda pair: (not pair[1].equipment, not pair[1].pace))
        for id, kind in affordable:
            if len(self.groups) < GROUPS and all(group.type != id for group in self.groups):
                self.take_on(id, kind, keep, GROUPS - 1 if self.groups else GROUPS)
        while self.add_model(keep) or any(self.take_on(id, kind, keep, 2) for id, kind in affordable):
            pass

    @property
    def groups(self) -> list[Warrior]:
        return [warrior for warrior in self.sheet.roster.living if warrior.role == "henchman"]

    def add_model(self, keep: int) -> bool:
        return any(self.enlarge(group, keep) for group in sorted(self.groups, key=lambda group: group.count))

    def enlarge(self, group: Warrior, keep: int) -> bool:
        terms = recruiting.reinforcement(self.sheet, group)
        if terms.closed or market.gold(self.sheet) - terms.price < keep:
            return False
        before = _breaches(self.sheet)
        group.count += 1
        harmless = _breaches(self.sheet) <= before
        group.count -= 1
        if harmless:
            recruiting.enlarge(self.sheet, group)
        return harmless

    def take_on(self, id: str, kind: FighterType, keep: int, count: int = 1) -> bool:
        """Hire and arm him, unless that would break a rule or leave less than `keep`."""
        sheet = self.sheet
        if market.gold(sheet) - kind.cost * count < keep or recruiting.why_not_hire(sheet, id, kind, count):
            return False
        before, breaches = sheet.roster.copy(), _breaches(self.sheet)
        warrior = recruiting.hire(sheet, id, kind, count)
        self.arm(warrior)
        if _breaches(self.sheet) > breaches:
            self.put_right(warrior, breaches)
        if (_breaches(self.sheet) > breaches and not kind.min) or market.gold(sheet) < keep:
            vars(sheet.roster).update(vars(before))
            return False
        return True

    def put_right(self, warrior: Warrior, breaches: int) -> None:
        """Buy the cheapest thing that he must have, such as a mutant's mutation."""
        for ware in sorted(outfitting.wares(self.sheet, warrior), key=lambda ware: ware.price):
            if not ware.closed:
                trial = Sheet(self.sheet.rules, self.sheet.roster.copy())
                outfitting.buy(trial, trial.roster.warrior(warrior.id), ware.type)
                if _breaches(trial) <= breaches:
                    outfitting.buy(self.sheet, warrior, ware.type)
                    return

    def arm(self, warrior: Warrior) -> None:
        if warrior.role == "henchman" and self.shoots(warrior) and self.buy(warrior, self.ranged, GOOD):
            return
        seasoned = warrior.role == "hero" and warrior.experience > 0
        if not (seasoned and self.buy(warrior, self.close, PLAIN)):
            self.buy(warrior, self.close, FINE, cheapest=True)

    def shoots(self, group: Warrior) -> bool:
        """The henchmen whose list leans most to missiles. Of equals, the last in the pack."""
        kinds = [kind for kind in self.sheet.type.fighters.values() if kind.role == "henchman"]
        return max(reversed(kinds), key=self.marksmanship, default=None) is self.sheet.type_of(group)

    def marksmanship(self, kind: FighterType) -> float:
        rules = self.sheet.rules
        listed = rules.equipment_lists.get(kind.equipment or "", {})
        ranged = sum(rules.items[id].category in self.ranged for id in listed)
        return ranged / (len(listed) or 1) * kind.profile.get("BS", 1)

    def equip_heroes(self) -> None:
        for hero in self.sheet.heroes:
            if hero.profile.get("BS", 0) >= 3:
                self.buy(hero, self.ranged, GOOD)
            if hero.leader:
                self.protect(hero, FINE)
        for hero in self.sheet.heroes:
            self.protect(hero, PLAIN)

    def protect(self, warrior: Warrior, most: int) -> None:
        """Two pieces of armour are enough, and a wizard cannot cast in any."""
        sheet = self.sheet
        worn = [sheet.rule_of(item) for item in sheet.roster.gear(warrior)]
        wizard = any(not sheet.rules.lores[id].prayers for id in sheet.lores(warrior))
        if not wizard and sum(rule.category in self.armour for rule in worn) < 2:
            self.buy(warrior, self.armour, most)

    def buy(self, warrior: Warrior, categories: list[str], most: int, cheapest: bool = False) -> bool:
        """The dearest item of his list within `most` percent of the purse, from the first category that has one."""
        sheet = self.sheet
        owned = sheet.roster.gear(warrior)
        armoured = any(sheet.rule_of(item).save for item in owned)
        listed = sheet.rules.equipment_lists.get(sheet.type_of(warrior).equipment or "", {})
        for category in categories:
            ids = [id for id in listed if sheet.rules.items[id].category == category]
            ids = [id for id in ids if listed[id].cost <= self.share(most) and all(o.type != id for o in owned)]
            for id in sorted(ids, key=lambda id: listed[id].cost * (1 if cheapest else -1)):
                ware = outfitting.ware(sheet, warrior, id)
                if ware and not ware.closed and not (armoured and ware.rule.save):
                    outfitting.buy(sheet, warrior, id)
                    return True
        return False
