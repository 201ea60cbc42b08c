"""Making units, from the pack's troops or as a player types them in, and taking models off them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from campaign.engine.errors import Refused
from campaign.engine.expressions.values import UNSTORABLE
from events.rules.scene import MapScene
from events.rules.schema import MapRules
from events.rules.state import Army, Unit

MOST_MODELS = 500
MOST_UNITS = 60
MOST_ITEMS = 10
LONGEST_NAME = 60
LONGEST_NOTES = 300


@dataclass(frozen=True)
class Pick:
    """A troop from the pack, with the ids of its `extras` and the names of its magic `items`."""

    troop: str
    models: int
    extras: Sequence[str] = ()
    name: str = ""
    items: Sequence[str] = ()


@dataclass(frozen=True)
class Typed:
    """A unit from any book. `cost` is for one model, and `extra` for command, magic items and the like."""

    name: str
    tier: str
    models: int
    cost: int
    strength: int = 1
    wounds: int = 1
    movement: str = "foot"
    scouts: bool = False
    extra: int = 0
    items: Sequence[str] = field(default_factory=list)
    notes: str = ""


Recruit = Pick | Typed


def tidy_text(text: str, what: str, longest: int = LONGEST_NAME, needed: bool = True) -> str:
    text = " ".join(text.split())
    if needed and not text:
        raise Refused(f"{what} is missing.")
    if len(text) > longest or UNSTORABLE.search(text):
        raise Refused(f"{what} has at most {longest} characters, and no control characters.")
    return text


def between(number: int, least: int, most: int, what: str) -> int:
    if not least <= number <= most:
        raise Refused(f"{what} must be from {least:,} to {most:,}, not {number:,}.")
    return number


def item_key(name: str) -> str:
    """Spacing, case and punctuation make no new item."""
    return "".join(filter(str.isalnum, name.casefold().removeprefix("the ")))


def from_troop(scene: MapScene, id: str, models: int, extras: Iterable[str] = ()) -> Unit:
    troop = scene.rules.troops[id]
    taken = [troop.extras[extra] for extra in dict.fromkeys(extras) if extra in troop.extras]
    return Unit(
        scene.new_id(),
        troop.name,
        troop.tier,
        models,
        cost=troop.points + sum(extra.points for extra in taken if extra.each),
        extra=sum(extra.points for extra in taken if not extra.each),
        strength=troop.strength,
        wounds=troop.wounds,
        movement=troop.movement,
        character=scene.rules.tiers[troop.tier].character,
        scouts=troop.scouts,
        troop=id,
        notes=", ".join(extra.name for extra in taken),
    )


def enlist(scene: MapScene, recruits: Sequence[Recruit]) -> list[Unit]:
    if not 1 <= len(recruits) <= MOST_UNITS:
        raise Refused(f"Choose from 1 to {MOST_UNITS} units.")
    return [_picked(scene, each) if isinstance(each, Pick) else _typed(scene, each) for each in recruits]


def _picked(scene: MapScene, pick: Pick) -> Unit:
    troop = scene.rules.troops.get(pick.troop)
    if troop is None:
        raise Refused(f"“{pick.troop[:LONGEST_NAME]}” is not among the troops of these rules.")
    if unknown := [extra for extra in pick.extras if extra not in troop.extras]:
        raise Refused(f"{troop.name} cannot have “{unknown[0][:LONGEST_NAME]}”.")
    unit = from_troop(scene, pick.troop, between(pick.models, 1, MOST_MODELS, f"{troop.name}: models"), pick.extras)
    unit.name = tidy_text(pick.name, "A unit's name", needed=False) or unit.name
    unit.items = _items(scene, pick.items)
    prices = {item_key(item.name): item.points for item in scene.rules.magic_items.values()}
    unit.extra += sum(prices.get(item_key(name), 0) for name in unit.items)
    return unit


def _typed(scene: MapScene, typed: Typed) -> Unit:
    name, rules = tidy_text(typed.name, "A unit's name"), scene.rules
    for what, id, known in (("tier", typed.tier, rules.tiers), ("movement", typed.movement, rules.movements)):
        if id not in known:
            raise Refused(f"{name}: its {what} must be one of {', '.join(known)}.")
    return Unit(
        scene.new_id(),
        name,
        typed.tier,
        between(typed.models, 1, MOST_MODELS, f"{name}: models"),
        cost=between(typed.cost, 1, 5_000, f"{name}: points a model"),
        extra=between(typed.extra, 0, 5_000, f"{name}: extra points"),
        strength=between(typed.strength, 1, 50, f"{name}: unit strength a model"),
        wounds=between(typed.wounds, 1, 50, f"{name}: wounds a model"),
        movement=typed.movement,
        character=rules.tiers[typed.tier].character,
        scouts=typed.scouts,
        items=_items(scene, typed.items),
        notes=tidy_text(typed.notes, f"{name}: the note", LONGEST_NOTES, needed=False),
    )


def _items(scene: MapScene, names: Sequence[str]) -> list[str]:
    if len(names) > MOST_ITEMS:
        raise Refused(f"A unit bears at most {MOST_ITEMS} magic items.")
    common = {id: item.name for id, item in scene.rules.magic_items.items()}
    items = [common.get(name) or tidy_text(name, "A magic item's name") for name in names if name.strip()]
    if found := [name for name in items if is_relic(scene, name)]:
        raise Refused(f"{found[0]} has been found in this campaign, and there is only one. Take it from its bearer.")
    return items


def is_relic(scene: MapScene, name: str) -> bool:
    return any(item_key(relic.name) == item_key(name) for relic in scene.world.relics.values())


def bearer(army: Army) -> Unit:
    """Who is handed a magic item, until its player says otherwise."""
    return min(army.units, key=lambda unit: (not unit.living, bool(unit.terms), not unit.character))


def described(units: Iterable[Unit]) -> str:
    return ", ".join(unit.name if unit.models == 1 else f"{unit.models} {unit.name}" for unit in units)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def rank_and_file(rules: MapRules, unit: Unit, models: int) -> Unit:
    """Some of its models, without what belongs to the unit as a whole: its command, its items and its wounded."""
    troops = [rules.troops[unit.troop]] if unit.troop in rules.troops else rules.troops.values()
    command = {extra.name.casefold() for troop in troops for extra in troop.extras.values() if not extra.each}
    notes = ", ".join(each for each in unit.notes.split(", ") if each.casefold() not in command)
    return replace(unit, models=models, extra=0, items=[], notes=notes, down=0, out=0, resting=0)


def mourn(scene: MapScene, army: Army, unit: Unit, dead: int) -> None:
    """Note the dead, whom reinforcements can replace."""
    if not (dead and army.realm) or unit.terms:
        return
    fallen = scene.world.realms[army.realm].fallen
    if not any(each.id == unit.id for each in fallen):
        fallen.append(rank_and_file(scene.rules, unit, 0))
    next(each for each in fallen if each.id == unit.id).models += dead


def unmourn(scene: MapScene, army: Army, unit: Unit, living: int) -> None:
    """Models that were not dead after all cannot be replaced. Its own dead go first, then those of its other parts."""
    if not army.realm:
        return
    realm = scene.world.realms[army.realm]
    for each in sorted(realm.fallen, key=lambda each: each.id != unit.id):
        if each.origin == unit.origin:
            struck = min(living, each.models)
            each.models, living = each.models - struck, living - struck
    realm.fallen = [each for each in realm.fallen if each.models]


def kill(scene: MapScene, army: Army, unit: Unit, models: int) -> int:
    dead = max(0, min(models, unit.models))
    unit.models -= dead
    mourn(scene, army, unit, dead)
    return dead
