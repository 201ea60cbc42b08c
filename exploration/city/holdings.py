"""Who has been where, and who holds what. It all follows from the battles' results, so none of it is stored."""

from collections import defaultdict
from collections.abc import Collection

from campaign.leagues.models import Battle, Campaign, Entrant, Side
from rosters.schema.sections import WarbandRules
from rosters.store import warband_rules

ELSEWHERE = "-"  # the place of a battle that is fought off the map


def city_rules(campaign: Campaign) -> WarbandRules | None:
    """The rules that have the map. Footholds outlast a round in another setting."""
    now = warband_rules(campaign.stack)
    if not now.numbers.get("city_map"):
        return None
    others = (warband_rules(stack) for stack in campaign.packs.values())
    return now if now.on_the_map else next((rules for rules in others if rules.on_the_map), None)


class Holdings:
    """As they stand, or as they stood `before` a battle. Entrants are known by their primary keys."""

    def __init__(self, campaign: Campaign, rules: WarbandRules, before: Battle | None = None) -> None:
        self.rules, self.districts = rules, rules.districts
        self.gates = {id for id, district in self.districts.items() if district.gate}
        self.links: dict[str, set[str]] = {id: set() for id in self.districts}
        for id, other in ((id, other) for id, district in self.districts.items() for other in district.links):
            self.links[id].add(other)
            self.links[other].add(id)
        self.explored: dict[int, set[str]] = defaultdict(set)
        self.footholds: dict[str, set[int]] = defaultdict(set)
        sides = Side.objects.filter(campaign=campaign, battle__place__in=self.districts, battle__reported__isnull=False)
        sides = sides.filter(battle__reported__lt=before.reported) if before and before.reported else sides
        playing = sides.filter(entrant__status=Entrant.Status.ACTIVE).order_by("battle__reported", "battle")
        for place, entrant, result in playing.values_list("battle__place", "entrant", "result"):
            self._fought(place, entrant, result)

    def _fought(self, place: str, entrant: int, result: str) -> None:
        self.explored[entrant].add(place)
        if result == Side.Result.WON:
            self.footholds[place].add(entrant)
        elif result == Side.Result.LOST:
            self.footholds[place].discard(entrant)

    def controller(self, id: str) -> int | None:
        return min(holders) if len(holders := self.footholds[id]) == 1 else None

    def benefits(self, entrant: int) -> list[str]:
        held = [id for id in self.districts if entrant in self.footholds[id]]
        return [id for id in held if not self.districts[id].hard_fought or self.controller(id) == entrant]

    def _from(self, gates: Collection[str], explored: Collection[str]) -> set[str]:
        found = list(gates)
        for id in found:  # which grows
            found += sorted(self.links[id].difference(found)) if id in explored else []
        return set(found)

    def reach(self, entrant: int) -> set[str]:
        return self._from(self.gates, self.explored[entrant])

    def open_to(self, entrants: Collection[int]) -> set[str]:
        """Where these may meet. A warband's first battle is at a gate."""
        if not all(self.explored[entrant] for entrant in entrants):
            return set(self.gates)
        return set().union(*map(self.reach, entrants))

    def toll(self, entrant: int, id: str) -> int:
        held = {gate for gate in self.gates if entrant in self.footholds[gate]}
        free = id in self._from(held, self.explored[entrant]) if id in self.reach(entrant) else held
        return 0 if free or id in self.gates else self.rules.city_map.toll

    def crossed(self, entrant: int, id: str) -> list[str]:
        """The districts without which it could not have got there."""
        explored = self.explored[entrant]
        on_the_way = sorted(explored - {id}) if id in self.reach(entrant) else []
        return [each for each in on_the_way if id not in self._from(self.gates, explored - {each})]

    def defender(self, id: str, entrants: Collection[int]) -> int | None:
        return self.controller(id) if self.controller(id) in entrants else None

    def contested(self, id: str, entrants: Collection[int]) -> bool:
        return len(self.footholds[id].intersection(entrants)) > 1

    def scenario(self, id: str, entrants: Collection[int]) -> str:
        """Its name, if the district sets one."""
        city = self.rules.city_map
        set_by = (
            city.if_controlled if self.defender(id, entrants) else self.contested(id, entrants) and city.if_contested
        )
        return self.rules.battle_scenarios[set_by].name if set_by else ""


def entrants_of(sides: Collection[Side]) -> list[int]:
    return [side.entrant_id for side in sides if side.entrant_id]


def known_to_rules(campaign: Campaign, rules: WarbandRules, own: Side, sides: Collection[Side]) -> dict[str, object]:
    """What a side's post-battle knows of where it fought."""
    id, entrants = own.battle.place, entrants_of(sides)
    if not (rules.on_the_map and id in rules.districts and own.entrant_id):
        return {"district": ""}
    holdings = Holdings(campaign, rules, own.battle)
    return {
        "district": rules.districts[id].name,
        "district_id": id,
        "toll": holdings.toll(own.entrant_id, id),
        "defending": holdings.defender(id, entrants) == own.entrant_id,
        "contested": holdings.contested(id, entrants),
    }
