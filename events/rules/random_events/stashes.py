"""What a stash can hold: a war machine, a magic item, or better equipment."""

from campaign.engine.errors import Refused, RuleError
from events.rules.forces.units import (
    LONGEST_NOTES,
    bearer,
    between,
    counted,
    from_troop,
    is_relic,
    item_key,
    tidy_text,
)
from events.rules.scene import MapScene, action
from events.rules.state import Army, Relic, Task, Unit


def war_machine(scene: MapScene, army: Army) -> None:
    """Leaving out the lists that have none comes to the same as rolling them again."""
    rules = scene.rules
    machines = {
        id: own
        for id, army_list in rules.army_lists.items()
        if army_list.rolled
        and (own := [key for key, troop in rules.troops.items() if troop.war_machine and troop.army_list == id])
    }
    if not machines:
        raise RuleError("No army list has a war machine.")
    book = scene.draw("Which army list", list(machines))
    army.units.append(from_troop(scene, scene.draw("Which war machine", machines[book]), 1))
    scene.say(f"{army.name} gains a war machine of the {rules.army_lists[book].name}: {army.units[-1].name}.", "good")


def common_item(scene: MapScene, army: Army) -> None:
    if not scene.rules.magic_items:
        raise RuleError("These rules have no common magic items.")
    item, unit = scene.draw("Which common magic item", list(scene.rules.magic_items.values())), bearer(army)
    unit.items.append(item.name)
    scene.say(f"{army.name} gains a magic item, which {unit.name} takes: {item.name}.", "good")


def uncommon_item(scene: MapScene, army: Army) -> None:
    _roll_item(scene, scene.add_task("item", "An uncommon magic item", [army.realm], at=army.at, army=army.id))


def _roll_item(scene: MapScene, task: Task) -> None:
    books = [each.name for each in scene.rules.army_lists.values() if each.rolled]
    if not (books and scene.rules.item_categories):
        raise RuleError("An uncommon magic item needs army lists and categories of item to roll on.")
    book, category = scene.draw("Which army list", books), scene.draw("Which category", scene.rules.item_categories)
    task.rule = f"{book}, {category.lower()}"
    task.notes = [
        f"Roll a random item among the {category.lower()} in the {book} book, and enter its name.",
        "If the book has none, or you cannot use the item, roll again here. Nobody else can take it afterwards.",
    ]
    scene.say(task.notes[0], "good")


def _own_unit(scene: MapScene, task: Task, id: str) -> Unit:
    units = (unit for army in scene.world.armies_of(task.realms[0]) for unit in army.units)
    if unit := next((unit for unit in units if unit.id == id), None):
        return unit
    raise Refused("You have no such unit.")


@action
def name_item(scene: MapScene, realm: str | None, task: str, name: str, unit: str) -> None:
    """One that is in use already is rolled again. The player learns that it is, and not by whom."""
    due, name = scene.task(realm, task, "item"), tidy_text(name, "The item's name")
    taker, key = _own_unit(scene, due, unit), item_key(name)
    if not key:
        raise Refused("The item's name needs a letter or a digit.")
    if any(item_key(item.name) == key for item in scene.rules.magic_items.values()):
        raise Refused(f"{name} is a common item. Roll among the book's own.")
    borne = (item for army in scene.world.armies.values() for each in army.units for item in each.items)
    with scene.telling(due.realms, "stash", due.title):
        if is_relic(scene, name) or any(item_key(item) == key for item in borne):
            scene.say(f"{name} is already in use in this campaign, so roll again.", "bad")
            return _roll_item(scene, due)
        relic = Relic(scene.new_id(), name, due.rule)
        scene.world.relics[relic.id] = relic
        taker.items.append(name)
        del scene.world.tasks[due.id]
        return scene.say(f"{taker.name} takes {name}. There is no other in the campaign.", "good")


@action
def reroll_item(scene: MapScene, realm: str | None, task: str) -> None:
    due = scene.task(realm, task, "item")
    with scene.telling(due.realms, "stash", due.title):
        scene.say("The item could not be used, so it is rolled again.")
        _roll_item(scene, due)


def equipment(scene: MapScene, army: Army, points: int, models: int) -> None:
    note = f"One unit of up to {models} models may take up to {counted(points, 'point')} of equipment a model."
    notes = [note, "It keeps until you need it."]
    scene.add_task(
        "equipment", "Better equipment", [army.realm], army=army.id, points=points, models=models, notes=notes
    )
    scene.say(note, "good")


@action
def upgrade_unit(scene: MapScene, realm: str | None, task: str, unit: str, points: int, what: str) -> None:
    due, what = scene.task(realm, task, "equipment"), tidy_text(what, "The equipment")
    taker = _own_unit(scene, due, unit)
    if taker.living > due.models:
        raise Refused(f"There is equipment for {due.models} models, and {taker.name} has {taker.living}.")
    taker.cost += between(points, 1, due.points, "The points a model")
    taker.notes = ", ".join(filter(None, [taker.notes, what]))[-LONGEST_NOTES:]
    del scene.world.tasks[due.id]
    scene.tell(due.realms, "stash", f"{taker.name} is equipped with {what}, worth {counted(points, 'point')} a model.")
