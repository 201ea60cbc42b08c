"""A warrior as a player needs him in the middle of a game, on the screen or on paper."""

from functools import cached_property

from rosters.presenters import cards
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.schema.fighters import SpecialRule
from rosters.schema.items import ItemRule
from rosters.schema.prose import item_line, profile_of

NO_SAVE = 7


def _is_weapon(rule: ItemRule) -> bool:
    return bool(rule.range or rule.attacks or rule.strength) or rule.strength_bonus is not None


class TableCard(cards.Card):
    def __init__(self, sheet: Sheet, warrior: Warrior) -> None:
        super().__init__(sheet, warrior)
        self.kit = sheet.kit(warrior)

    @cached_property
    def total_save(self) -> str:
        """Empty in a game that has none."""
        screen = self.sheet.rules.battle_screen
        if not (screen and screen.save):
            return ""
        needed = self.sheet.figure(screen.save, self.warrior)
        return f"{max(1, needed)}+" if needed < NO_SAVE else "–"

    @cached_property
    def weapons(self) -> list[tuple[str, str]]:
        """Each with its figures and keywords."""
        ids = [id for id, _ in self.kit]
        return [
            (
                f"{rule.name}{f' ×{ids.count(id)}' * (ids.count(id) > 1)}",
                " · ".join(profile_of(self.sheet.rules, rule, True)),
            )
            for id, rule in dict(self.kit).items()
            if _is_weapon(rule)
        ]

    @cached_property
    def own_rules(self) -> list[tuple[str, str]]:
        """All that he has besides weapons, each with what it does."""
        rules = self.sheet.rules
        found = [(rule.name, item_line(rules, rule)) for _, rule in self.kit if not _is_weapon(rule)]
        found += [(each.name, each.text) for each in self.special_rules]
        found += [(each.name, each.text) for each in self.skills]
        found += [(known.label, known.spell.text) for known in self.spells]
        return list(dict.fromkeys(found))

    @property
    def meanings(self) -> list[tuple[str, str]]:
        """Of every name on his card, but for his effects."""
        found = [(rule.name, rule.text) for _, rule in self.kit if _is_weapon(rule)]
        found += [*self.own_rules, *((each.name, each.text) for each in self.keywords)]
        return [each for each in dict.fromkeys(found) if each[1]]

    @property
    def each_turn(self) -> list[SpecialRule]:
        """An injury or a curse that bears a rule's name gives him that rule."""
        named = {each.effect.name for each in self.effects}
        gained = (rule for rule in self.sheet.rules.special_rules.values() if named and rule.name in named)
        return [rule for rule in (*self.special_rules, *gained) if rule.each_turn]
