"""A team's roster sheet has the same figures and the same order as its page."""

from functools import cached_property

from exploration.expeditions.presenters import cards
from exploration.expeditions.rules import troops
from rosters.presenters.cards import Tally
from rosters.printing.printout import PrintedCard, Printout


class PrintedMember(cards.MemberCard, PrintedCard):
    @property
    def particulars(self) -> list[str]:
        member, names = self.warrior, self.sheet.rules.resources
        save = [f"Save {self.save}+"] if self.save else []
        spent = [f"{member.experience} {names['xp']} spent"] if member.experience else []
        return [self.tier, f"{member.points} {names['rep']}", *save, *spent]


class TeamPrintout(Printout):
    @cached_property
    def tallies(self) -> list[Tally]:
        return cards.tallies(self.sheet)

    @cached_property
    def breaches(self) -> list[str]:
        return [str(breach) for breach in troops.breaches(self.sheet)]

    @cached_property
    def sections(self) -> list[tuple[str, list[PrintedCard]]]:
        members = cards.member_cards(self.sheet, self.sheet.roster.living)
        return [("Members", [PrintedMember(self.sheet, card.warrior) for card in members])] if members else []
