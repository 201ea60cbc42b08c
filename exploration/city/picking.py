"""What a side's page says of where its battle is fought."""

from functools import cached_property

from campaign.leagues.models import Campaign, Side
from campaign.leagues.operations.battles import sides_of
from exploration.city.holdings import ELSEWHERE, Holdings, entrants_of
from rosters.schema.districts import District
from rosters.store import warband_rules


class Picking:
    def __init__(self, campaign: Campaign, own: Side) -> None:
        self.campaign, self.own, self.id = campaign, own, own.battle.place
        self.rules = warband_rules(campaign.packs[own.battle.setting])
        self.district: District | None = self.rules.districts.get(self.id)

    @property
    def name(self) -> str:
        return self.district.name if self.district else "Off the map" if self.id == ELSEWHERE else ""

    @cached_property
    def _holdings(self) -> Holdings:
        return Holdings(self.campaign, self.rules, self.own.battle)

    @cached_property
    def _sides(self) -> list[Side]:
        return sides_of(self.own.battle)

    def _facts(self, id: str) -> list[str]:
        holdings, entrants = self._holdings, entrants_of(self._sides)
        defender, toll = holdings.defender(id, entrants), holdings.toll(self.own.entrant_id or 0, id)
        facts = [
            holdings.scenario(id, entrants),
            *(f"{side} defend" for side in self._sides if defender and side.entrant_id == defender),
        ]
        return [fact for fact in (*facts, toll and f"your toll is {toll} gold") if isinstance(fact, str) and fact]

    @property
    def facts(self) -> list[str]:
        return self._facts(self.id) if self.district else []

    @cached_property
    def _choices(self) -> list[tuple[str, str, bool]]:
        within = self._holdings.open_to(entrants_of(self._sides))
        ids = sorted(self.rules.districts, key=lambda id: self.rules.districts[id].name)
        return [
            (id, " · ".join([self.rules.districts[id].name, *(self._facts(id) if id in within else ())]), id in within)
            for id in ids
        ]

    @property
    def within(self) -> list[tuple[str, str]]:
        return [(id, label) for id, label, reached in self._choices if reached]

    @property
    def beyond(self) -> list[tuple[str, str]]:
        return [(id, label) for id, label, reached in self._choices if not reached]
