"""A city that warbands fight over, district by district."""

from typing import Annotated

from pydantic import Field

from campaign.engine.packs.labels import Label
from campaign.engine.packs.references import refers_to
from campaign.engine.packs.steps import Rule, Steps, Summary
from rosters.schema.traits import EffectRule, Price

DistrictId = Annotated[str, refers_to("districts")]
ScenarioId = Annotated[str, refers_to("battle_scenarios")]
Coordinate = Annotated[int, Field(ge=0, le=100)]


class District(Rule):
    """A link need only be given at one of its ends. A foothold gives the `benefit`, unless it is `hard_fought`."""

    name: Annotated[str, Field(max_length=60)]
    x: Annotated[Coordinate, Label("Across the map", "From 0 at the west edge to 100 at the east.")]
    y: Annotated[Coordinate, Label("Down the map", "From 0 at the north edge to 100 at the south.")]
    links: Annotated[list[DistrictId], Label("Next to", one="district")] = []
    gate: Annotated[bool, Label("A gate, which every $warband can reach")] = False
    hard_fought: Annotated[bool, Label("Only its controller gets the benefit")] = False
    benefit: EffectRule | None = None
    winnings: Annotated[Steps, Label("What the winner of $a_battle here gets")] = []
    in_words: Summary = ""
    crossed: Annotated[EffectRule | None, Label("Laid on its controller when another $warband crosses it")] = None

    usual = ["links", "gate", "hard_fought", "benefit", "winnings"]


class CityMap(Rule):
    """`river` is drawn through its points, each an x and a y."""

    toll: Annotated[Price, Label("Gold to pass through a gate with no foothold")] = 0
    if_controlled: Annotated[ScenarioId | None, Label("Scenario if one side controls the district")] = None
    defended: Annotated[Steps, Label("What a controller who wins there gets")] = []
    if_contested: Annotated[ScenarioId | None, Label("Scenario if several sides have a foothold")] = None
    contested: Annotated[Steps, Label("What the winner then gets")] = []
    river: Annotated[list[Coordinate], Field(max_length=60), Label("The river's course")] = []
    in_words: Summary = ""
