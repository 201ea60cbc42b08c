"""A player who answers at random, always legally, through the same operations as the pages."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from campaign.engine.at_random import answer_at_random
from campaign.engine.errors import RuleError
from campaign.engine.questions import Answer, Question
from campaign.engine.story import Source
from campaign.leagues.acting import acting
from campaign.leagues.models import Member, Side
from exploration.battles import fighting
from exploration.battles.tallies import Field, tap_in
from exploration.city.operations import place_battle
from exploration.city.picking import Picking
from exploration.models import Sequence as Played
from exploration.sequences import dealings, running
from exploration.sequences.playing import current_run, play
from rosters import operations
from rosters.models import Warband
from rosters.rules import actions, market, outfitting, recruiting
from rosters.rules.legality import why_not_use
from rosters.rules.sheet import Sheet
from rosters.store import find_warband, load_sheet

MOST_DEALS = 10
Deal = tuple[Callable[..., object], list[str]]  # an operation, and its arguments after the warband


class RandomPlayer:
    plays_scenarios = False

    def __init__(self, member: Member, chance: Random, dice: Source = "app", fortune: Random | None = None) -> None:
        """`fortune` draws the winners. As a stream apart, it gives the same ones when the rules ask for other dice."""
        self.member, self.chance, self.dice, self.fortune = member, chance, dice, fortune or chance
        self.warband: Warband

    def found(self, type_id: str, name: str = "") -> None:
        with acting(self.member) as operation:
            self.warband = operations.found_warband(operation, name=name, type_id=type_id, ready_made=True)
            operations.muster(operation, self.warband)

    @property
    def sheet(self) -> Sheet:
        self.warband = find_warband(self.member.campaign, self.warband.uuid)
        return load_sheet(self.member.campaign, self.warband)

    def answer(self, question: Question) -> Answer:
        # Ways out are rare, or nothing would happen.
        return answer_at_random(question, self.chance, self.dice, way_out=0.15)

    def play_out(self, sequence: Played, until_stage: str | None = None) -> None:
        """Answer until it ends or reaches a stage. It sometimes stops and resumes, as a player on a phone does."""

        def oracle(question: Question) -> Answer | None:
            waits = sequence.agenda[0]["stage"] == until_stage or self.chance.random() < 0.05
            return None if waits else self.answer(question)

        while not sequence.finished and sequence.agenda[0]["stage"] != until_stage:
            with acting(self.member) as operation:
                running.proceed(operation, sequence, oracle)
            if not sequence.finished and (fault := play(sequence, current_run(sequence), self.sheet.roster).fault):
                raise RuleError(fault)

    def meet(self, rivals: Sequence["RandomPlayer"]) -> Side:
        with acting(self.member) as operation:
            return fighting.meet(operation, self.warband, [rival.warband.entrant for rival in rivals])

    def pick_a_district(self, side: Side) -> None:
        if (picking := Picking(self.member.campaign, side)).rules.on_the_map:
            with acting(self.member) as operation:
                place_battle(operation, side, self.chance.choice(picking.within)[0])

    def make_ready(self, side: Side) -> None:
        with acting(self.member) as operation:
            sequence = fighting.make_ready(operation, side)
        if sequence:
            self.play_out(sequence)

    def tally(self, side: Side) -> None:
        """Make up a result and its casualties. Losers lose more."""
        field, chance = Field(self.member.campaign, side.battle), self.chance
        winner = self.fortune.choice(field.sides) if self.fortune.random() < 0.9 else None
        marks = {}
        for each in field.sides:
            marks[f"result:{each.uuid}"] = "won" if each == winner else "lost" if winner else "drew"
            attackers = [value for value, _, _ in field.attackers(each)]
            for key, _ in (model for fighter in field.fighters(each) for model in fighter.models):
                if chance.random() < (0.15 if each == winner else 0.3):
                    marks |= {f"down:{key}": "1", f"by:{key}": chance.choice(attackers or [""])}
        if self.plays_scenarios and field.rules.battle_scenarios:
            marks["scenario"] = chance.choice(list(field.rules.battle_scenarios.values())).name
        tap_in(field, side, {}, marks)
        for each in field.sides if field.scenario else ():
            aims = {name: valid for name, valid in field.open_fields(each).items() if name.startswith("aim:")}
            tap_in(field, each, {}, {name: chance.choice(aims[name][:2]) for name in aims if chance.random() < 0.2})

    def post_battle(self, side: Side, until_stage: str | None = None) -> None:
        with acting(self.member) as operation:
            sequence = fighting.finish_battle(operation, side)
        self.play_out(sequence, until_stage)

    def run_errands(self, players: Sequence["RandomPlayer"]) -> None:
        """Each is played by whoever it waits for."""
        by_entrant = {player.warband.entrant_id: player for player in players}
        for errand in self.warband.sequences.filter(finished=None, kind=Played.Kind.ERRAND).order_by("pk"):
            by_entrant.get(errand.waiting_on_id, self).play_out(errand)

    def trade(self) -> None:
        likes = {self._heroes: 30, self._reinforcements: 8, self._others: 4, self._wares: 3, self._stash: 6}
        likes[self._actions] = 6
        sheet = self.sheet
        for _ in range(MOST_DEALS):
            if sheet.roster.status != "active" or not sheet.roster.living or not likes:
                return
            [kind] = self.chance.choices(list(likes), list(likes.values()))
            if not (deals := kind(sheet)):
                del likes[kind]
                continue
            operation, arguments = self.chance.choice(deals)
            with acting(self.member) as current:
                begun = operation(current, self.warband, *arguments)
            if isinstance(begun, Played):
                self.play_out(begun)
            sheet = self.sheet

    # What is legal now, of each kind of deal.

    def _hires(self, sheet: Sheet, *roles: str) -> list[Deal]:
        recruits = [each for each in recruiting.recruits(sheet) if not each.closed and each.kind.role in roles]
        return [
            (dealings.deal, ["engage", each.type])
            if recruiting.needs_procedure(sheet, each.kind)
            else (partial(operations.hire, role=each.kind.role, count=each.counts[0]), [each.type])
            for each in recruits
        ]

    def _actions(self, sheet: Sheet) -> list[Deal]:
        return [(dealings.deal, ["act", opening.key]) for opening in actions.openings(sheet) if not opening.closed]

    def _heroes(self, sheet: Sheet) -> list[Deal]:
        return self._hires(sheet, "hero")

    def _others(self, sheet: Sheet) -> list[Deal]:
        return self._hires(sheet, "henchman", *["hired"] * (market.gold(sheet) > 80))

    def _reinforcements(self, sheet: Sheet) -> list[Deal]:
        if not sheet.rules.has_groups:
            return self._hires(sheet, "henchman")
        if sheet.room and not sheet.roster.marks.get("veterans_rolled"):
            return [(dealings.deal, ["veterans"])]
        groups = [warrior for warrior in sheet.roster.living if warrior.role == "henchman"]
        return [(operations.enlarge_group, [g.id]) for g in groups if not recruiting.reinforcement(sheet, g).closed]

    def _wares(self, sheet: Sheet) -> list[Deal]:
        buyer, gold = self.chance.choice(sheet.roster.living), market.gold(sheet)
        if gold < 40 or market.why_not_spend(sheet):
            return []
        if sheet.searchers and self.chance.random() < 0.5:
            return [(dealings.deal, ["buy", each.type]) for each in market.offers(sheet) if each.cost <= gold]
        return [(operations.buy_for, [buyer.id, w.type]) for w in outfitting.wares(sheet, buyer) if not w.closed]

    def _stash(self, sheet: Sheet) -> list[Deal]:
        taker, stash = self.chance.choice(sheet.roster.living), sheet.roster.gear(None)
        moves = [item for item in stash if not outfitting.why_not_move(sheet, item, taker)]
        usable = [item for item in (*stash, *sheet.roster.gear(taker)) if not why_not_use(sheet, item)]
        return [
            *((operations.move_item, [item.id, taker.id]) for item in moves * 3),
            *((dealings.deal, ["use", item.id]) for item in usable),
            *((dealings.deal, ["sell", item.id]) for item in stash if not market.why_unsellable(sheet, item)),
        ]


def take_the_field(players: Sequence[RandomPlayer]) -> list[Side]:
    """Open a battle, make everyone's rolls and tally it. Returns each player's side."""
    sides = [player.meet([rival for rival in players if rival is not player]) for player in players]
    players[0].pick_a_district(sides[0])
    for player, side in zip(players, sides, strict=True):
        side.refresh_from_db()
        player.make_ready(side)
    players[0].tally(sides[0])
    return sides


def fight(players: Sequence[RandomPlayer]) -> None:
    """A whole evening: the battle, each post-battle, the captives and the trading."""
    for player, side in zip(players, take_the_field(players), strict=True):
        if player.sheet.roster.status == "active":
            player.post_battle(side)
    for player in players:
        player.run_errands(players)
    for player in players:
        player.trade()
