"""A team's player who decides at random, and always legally."""

from collections.abc import Callable, Sequence
from typing import Any

from campaign.engine.at_random import answer_at_random
from campaign.engine.questions import Answer, Choice, Question
from campaign.leagues.acting import acting
from campaign.leagues.models import Battle, Campaign
from exploration.expeditions.operations import impulses, playing, teams
from exploration.expeditions.operations.training import take_training, training_due
from exploration.expeditions.presenters.table import Table
from exploration.expeditions.rules import gear, troops
from exploration.expeditions.rules.schema import Troop
from exploration.expeditions.rules.troops import Recruit
from exploration.models import Sequence as Played
from exploration.simulation.players import RandomPlayer
from rosters.models import Warrior
from rosters.rules import outfitting

MOST_RECRUITS = 12


class Explorer(RandomPlayer):
    def do(self, action: Callable[..., Any], *arguments: Any, **more: Any) -> Any:
        """One operation, and to its end any sequence that it begins."""
        with acting(self.member) as operation:
            begun = action(operation, *arguments, **more)
        if isinstance(begun, Played) and begun.waiting_on == self.warband.entrant:
            self.play_out(begun)
        return begun

    def answer(self, question: Question) -> Answer:
        """Fights are mostly won, and cost a member now and then. At even odds no team would see out a game."""
        if isinstance(question, Choice) and question.style == "cards":
            if any(option.kind == "warrior" and not option.aside for option in question.open):
                return answer_at_random(question, self.chance, self.dice, way_out=3 * len(question.open))
            if not question.open[0].kind and self.chance.random() < 0.6:
                return Answer(question.key, question.prompt, [question.open[0].key])
        return super().answer(question)

    def found(self, type_id: str, name: str = "") -> None:
        self.warband = self.do(teams.found_team, name=name, sponsor=type_id, ready_made=True)
        if not (sheet := self.sheet).roster.living:
            lowest = min(troops.rules_of(sheet).tiers.items(), key=lambda each: each[1].rank)[0]
            profile = dict.fromkeys(sheet.rules.characteristics, 3) | {"W": 1, "A": 1, "Ld": 7}
            entered = Troop(name="Soldier", tier=lowest, cost=troops.free_rep(sheet) // 7, profile=profile)
            self.do(teams.take_on, self.warband, Recruit("", entered))
            self.recruit()
        self.do(teams.muster, self.warband)

    def recruit(self) -> None:
        for _ in range(MOST_RECRUITS):
            sheet = self.sheet
            offers = [each for each in troops.on_offer(sheet) if not each.allied or self.chance.random() < 0.1]
            member = self.chance.choice(sheet.roster.living) if sheet.roster.living else None
            deals: list[tuple[str, ...]] = [(e.key,) for e in offers if not troops.why_not_enlist(sheet, e)]
            if member and deals:
                deals += [(e.key, "upgrade", member.id) for e in offers if not troops.why_not_upgrade(sheet, member, e)]
                if sheet.roster.effects_on(member):
                    deals += [
                        (e.key, "replace", member.id) for e in offers if not troops.why_not_enlist(sheet, e, member)
                    ]
            if not deals:
                return
            self.do(teams.take_on, self.warband, *self.chance.choice(deals))

    def outfit(self, rival: "Explorer") -> None:
        for item in self.sheet.roster.gear(None):
            sheet, way = self.sheet, self.chance.random()
            takers = [each for each in sheet.roster.living if not outfitting.why_not_move(sheet, item, each)]
            if item not in gear.own_items(sheet):
                continue
            if takers and way < 0.6:
                self.do(teams.move, self.warband, item.id, self.chance.choice(takers).id)
            elif way < 0.8 or gear.why_not_trade(sheet, item, rival.sheet):
                self.do(teams.sell, self.warband, item.id)
            else:
                rival.play_out(self.do(teams.offer_trade, self.warband, item.id, rival.warband))
        if (sheet := self.sheet).roster.living:
            buyer = self.chance.choice(sheet.roster.living)
            if wares := [ware for ware in outfitting.wares(sheet, buyer) if not ware.closed]:
                self.do(teams.buy, self.warband, self.chance.choice(wares).type, buyer.id)

    def take_a_turn(self, battle: Battle, number: int) -> None:
        """Explore a hidden or guarded marker if anyone can, and now and then record something else."""
        living = Warrior.objects.filter(warband=self.warband, count__gt=0).order_by("place")
        marks = dict(living.values_list("uuid", "marks"))
        members = [str(id) for id, own in marks.items() if own.get("fought")]
        if standing := [str(id) for id, own in marks.items() if own.get("able")]:
            self.do(playing.explore, battle, number, self.chance.choice(standing))
        if members and self.chance.random() < 0.2:
            table = Table(self.member.campaign, battle)
            party, member = table.member(self.chance.choice(members))
            if actions := list(table.actions_for(party, member)):
                self.do(playing.record, battle, member.id, self.chance.choice(actions))


def explore_together(players: Sequence[Explorer], scenario: str, markers: int, until: int | None = None) -> Battle:
    """The teams set out, and take turns at the markers, or at the first few."""
    first, *rivals = players
    battle: Battle = first.do(playing.meet, first.warband, [r.warband.entrant for r in rivals], "", scenario, markers)
    for player in players:
        while player.do(playing.set_out, battle, player.warband).kind != Played.Kind.PRE_BATTLE:
            pass  # that was its extra training
    for number in range(1, (until or markers * len(players)) + 1):
        players[number % len(players)].take_a_turn(battle, number)
    return battle


def play_expedition(players: Sequence[Explorer], scenario: str, markers: int) -> None:
    """A whole evening: the table, each aftermath, and the recruiting and trading."""
    first, battle = players[0], explore_together(players, scenario, markers)
    for marker in Table(first.member.campaign, battle).markers:
        if marker.state == "guarded":
            first.chance.choice(players).take_a_turn(battle, marker.number)
    if first.chance.random() < 0.3:
        _try_the_impulse_chart(first, battle)
    first.do(playing.end, battle, [str(side.uuid) for side in Table(first.member.campaign, battle).leaders])
    for player in players:
        player.do(playing.begin_aftermath, battle, player.warband)
    for place, player in enumerate(players):
        player.recruit()
        player.outfit(players[place - 1])


def _try_the_impulse_chart(player: Explorer, battle: Battle) -> None:
    if any(party.standing for party in Table(player.member.campaign, battle).parties):
        player.do(impulses.add_members, battle)
        table = Table(player.member.campaign, battle)
        assert table.expedition
        for go in impulses.still_to_go(table, table.expedition)[:2]:
            player.do(impulses.take_go, battle, go.key, player.chance.randint(1, 6))


def offer_training(players: Sequence[Explorer]) -> None:
    due = training_due(Campaign.objects.get(pk=players[0].member.campaign_id))
    for player in players:
        if due and due.team.pk == player.warband.entrant_id and not gear.why_away(player.sheet):
            player.do(take_training, player.warband)
