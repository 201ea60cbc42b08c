"""The impulse chart as a tool at the table: who acts next, and each roll to act."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from uuid import uuid4

from campaign.engine.errors import Refused
from campaign.engine.questions import fair_die
from campaign.engine.story import Line, note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Campaign
from exploration.expeditions.models import Expedition
from exploration.expeditions.operations.playing import at_table
from exploration.expeditions.presenters.table import Table
from exploration.expeditions.rules.schema import ImpulseChart
from rosters.operations.amending import checked_name

MOST_CHARACTERS, HIGHEST_INITIATIVE, LONGEST_INTENT = 100, 200, 120
ROLL, CHANGE = "impulse", "impulse-chart"
GONE = "That character is no longer on the chart."
OVERTAKEN = "Someone that you ticked has since joined or left the chart or the table. Check the ticks, and send again."


@dataclass(frozen=True)
class Character:
    """A team's member has his own `id`, and the name of his `team`."""

    id: str
    name: str
    speed: int
    initiative: int
    team: str = ""

    @property
    def pace(self) -> dict[str, int]:
        return {"speed": self.speed, "initiative": self.initiative}


@dataclass(frozen=True)
class Go:
    """A character's chance to take his `action`-th action of the turn."""

    turn: int
    impulse: int
    character: Character
    action: int

    @property
    def key(self) -> str:
        return f"{self.turn}.{self.impulse}.{self.character.id}"


def in_order(characters: Sequence[Character]) -> list[Character]:
    return sorted(characters, key=lambda each: (-each.speed, -each.initiative))


def goes_in(chart: ImpulseChart, characters: Sequence[Character], turn: int, impulse: int) -> list[Go]:
    cells = ((each, chart.action(each.speed, impulse)) for each in in_order(characters))
    return [Go(turn, impulse, character, action) for character, action in cells if action]


def characters_of(expedition: Expedition) -> list[Character]:
    return [Character(**each) for each in expedition.characters]


def in_play(table: Table, expedition: Expedition) -> list[Character]:
    """Less the members who are out of action or have left."""
    standing = {member.id for party in table.parties for member in party.standing}
    return [each for each in characters_of(expedition) if not each.team or each.id in standing]


def still_to_go(table: Table, expedition: Expedition) -> list[Go]:
    """The rest of this turn or, if that is over, the whole of the next."""
    chart, characters = table.rules.impulses, in_play(table, expedition)
    rest = [
        go
        for impulse in chart.impulses[expedition.impulse - 1 :]
        for go in goes_in(chart, characters, expedition.turn, impulse)
        if impulse > expedition.impulse or go.character.id not in expedition.acted
    ]
    return rest or [go for impulse in chart.impulses for go in goes_in(chart, characters, expedition.turn + 1, impulse)]


def state_of(expedition: Expedition) -> list[str]:
    """What a new fight would put an end to."""
    gone = len(expedition.acted)
    place = f"Turn {expedition.turn}, impulse {expedition.impulse}, {gone} {'go' if gone == 1 else 'goes'} taken"
    return [place, *(each.name for each in characters_of(expedition))]


def running(operation: Operation, battle: Battle) -> tuple[Table, Expedition]:
    table = at_table(operation, battle)
    if table.expedition is None or table.ended:
        raise Refused("The expedition is over." if table.ended else "Lay out the table first.")
    return table, table.expedition


def _set_characters(operation: Operation, expedition: Expedition, characters: list[Character], sentence: str) -> None:
    if len(characters) > MOST_CHARACTERS:
        raise Refused(f"The chart holds at most {MOST_CHARACTERS} characters.")
    new = [each for each in characters if each not in characters_of(expedition)]
    expedition.characters = [asdict(each) for each in characters]
    operation.ledger.save(expedition)
    lines = [note(f"{each.name}: speed {each.speed}, Initiative {each.initiative}") for each in new]
    operation.ledger.log(CHANGE, sentence, about=[expedition.battle.uuid], lines=lines)


def missing_members(table: Table, expedition: Expedition) -> list[Character]:
    """Those on the table who are not on the chart, with their Movement as speed."""
    there, fastest = {each.id for each in characters_of(expedition)}, table.rules.impulses.fastest
    return [
        Character(
            member.id,
            member.name,
            min(fastest, max(1, party.sheet.characteristic(member, "M"))),
            party.sheet.characteristic(member, "I"),
            party.side.name,
        )
        for party in table.parties
        for member in party.standing
        if member.id not in there
    ]


def _chosen(among: Sequence[Character], ids: Collection[str]) -> list[Character]:
    chosen = [each for each in among if each.id in ids]
    if len(chosen) < len(set(ids)):
        raise Refused(OVERTAKEN)
    return chosen


def add_members(operation: Operation, battle: Battle, ids: Collection[str] | None = None) -> None:
    """These members, or with None all who are on the table."""
    table, expedition = running(operation, battle)
    if not (missing := missing_members(table, expedition)):
        raise Refused("Everyone who is on the table is on the chart already.")
    if not (joining := missing if ids is None else _chosen(missing, ids)):
        raise Refused("Tick the members who join.")
    who = f"{joining[0].name} joins" if len(joining) == 1 else f"{len(joining)} members join"
    _set_characters(operation, expedition, characters_of(expedition) + joining, f"{who} the impulse chart")


def start_fight(operation: Operation, battle: Battle, ids: Collection[str]) -> None:
    """From the first impulse of turn 1, with only these characters and members. Those who stay keep their speed."""
    table, expedition = running(operation, battle)
    fighting = _chosen(in_play(table, expedition) + missing_members(table, expedition), ids)
    expedition.turn, expedition.impulse, expedition.acted = 1, 1, []
    _set_characters(operation, expedition, fighting, "A new fight begins on the impulse chart")


def enter(operation: Operation, battle: Battle, name: str, speed: int, initiative: int) -> None:
    table, expedition = running(operation, battle)
    _check(table, speed, initiative)
    new = Character(str(uuid4()), checked_name(name), speed, initiative)
    _set_characters(operation, expedition, [*characters_of(expedition), new], f"{new.name} joins the impulse chart")


def find(expedition: Expedition, id: str) -> Character:
    if found := next((each for each in characters_of(expedition) if each.id == id), None):
        return found
    raise Refused(GONE)


def change(operation: Operation, battle: Battle, id: str, speed: int, initiative: int) -> None:
    table, expedition = running(operation, battle)
    was = find(expedition, id)
    _check(table, speed, initiative)
    if (now := Character(was.id, was.name, speed, initiative, was.team)) != was:
        characters = [now if each == was else each for each in characters_of(expedition)]
        _set_characters(operation, expedition, characters, f"{was.name} changes on the impulse chart")


def remove(operation: Operation, battle: Battle, id: str) -> None:
    _, expedition = running(operation, battle)
    gone = find(expedition, id)
    characters = [each for each in characters_of(expedition) if each != gone]
    _set_characters(operation, expedition, characters, f"{gone.name} leaves the impulse chart")


def _check(table: Table, speed: int, initiative: int) -> None:
    if not (1 <= speed <= table.rules.impulses.fastest and 0 <= initiative <= HIGHEST_INITIATIVE):
        raise Refused(f"Speed is from 1 to {table.rules.impulses.fastest}, and Initiative 0 to {HIGHEST_INITIATIVE}.")


def take_go(operation: Operation, battle: Battle, key: str, throw: int | str, intent: str = "") -> None:
    """`key` says whose go the page showed. `throw` is the face of a table die, "app", or "pass" for no roll."""
    table, expedition = running(operation, battle)
    go = next(iter(still_to_go(table, expedition)), None)
    if go is None or go.key != key:
        now = f"{go.character.name} is next, on impulse {go.impulse}" if go else "Nobody is left to act"
        raise Refused(f"That go has been taken already, or the chart has changed, so nothing was entered. {now}.")
    intent = " ".join(intent.split())
    if len(intent) > LONGEST_INTENT or not intent.isprintable():
        raise Refused(f"An intent is one line of at most {LONGEST_INTENT} characters.")
    lines, outcome = [note(f"Intent: {intent}")] if intent else [], "passes"
    if throw != "pass":
        roll, needed = _roll(operation.campaign, throw), table.rules.impulses.acts_on
        acts = roll.faces[0] >= needed
        outcome = "acts" if acts else "does not act"
        lines += [roll, note(f"Needed {needed}+.", "good" if acts else "bad")]
    same = (go.turn, go.impulse) == (expedition.turn, expedition.impulse)
    expedition.turn, expedition.impulse = go.turn, go.impulse
    expedition.acted = [*(expedition.acted if same else ()), go.character.id]
    operation.ledger.save(expedition)
    sentence = f"Turn {go.turn}, impulse {go.impulse}: {go.character.name} {outcome}"
    teams = [party.team.uuid for party in table.parties if party.sheet.roster.warrior(go.character.id)]
    operation.ledger.log(ROLL, sentence, about=[*teams, battle.uuid], lines=lines, packs=table.packs)


def _roll(campaign: Campaign, throw: int | str) -> Line:
    if throw == "app":
        if campaign.dice == Campaign.Dice.TABLE:
            raise Refused("In this campaign every roll is made with table dice.")
        face = fair_die(6)
        return Line("roll", "To act", expression="D6", sides=[6], faces=[face], total=face, source="app")
    if campaign.dice == Campaign.Dice.APP:
        raise Refused("In this campaign the app makes every roll.")
    if not isinstance(throw, int) or not 1 <= throw <= 6:
        raise Refused("That die shows 1 to 6.")
    return Line("roll", "To act", expression="D6", sides=[6], faces=[throw], total=throw, source="table")
