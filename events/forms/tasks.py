"""A form for each kind of task. Its `answer` is the deed that settles the task."""

from typing import Any

from django import forms

from events.forms.units import NumbersForm, RecruitForm, a_number, army_name
from events.presenters.viewpoint import Viewpoint
from events.rules import tasks
from events.rules.forces.units import LONGEST_NAME, rank_and_file
from events.rules.scene import MapScene
from events.rules.state import Report, Task

DRAW = "draw"


class FightForm(NumbersForm):
    def __init__(self, data: Any, viewpoint: Viewpoint, task: Task) -> None:
        self.task, self.realm, self.asks = task, viewpoint.realm, tasks.form_for(viewpoint.rules, viewpoint.world, task)
        super().__init__(data, self.asks.losses)
        ends = [(str(place), side.name[:1].upper() + side.name[1:]) for place, side in enumerate(task.sides)]
        self.fields["winner"] = forms.ChoiceField(
            label="Who won?",
            choices=ends + [(DRAW, "A draw")] * self.asks.draw,
            widget=forms.RadioSelect,
            error_messages={"required": "Say how it ended."},
        )
        for unit in self.asks.wounded:
            self.fields[f"wounded-{unit.id}"] = forms.BooleanField(label=f"{unit.name} took a wound", required=False)
        for unit in self.asks.turned:
            self.fields[f"turned-{unit.id}"] = forms.BooleanField(label=f"{unit.name} changed sides", required=False)
        for id in self.asks.loot:
            label = f"Points picked up by {viewpoint.world.realms[id].name}"
            self.fields[f"loot-{id}"] = a_number(label, 0, self.asks.most_loot, 0)

    def sides(self) -> list[tuple[Any, Any, int]]:
        return [
            (side, self.rows(unit for unit in side.units if unit.models), sum(unit.points for unit in side.units))
            for side in self.task.sides
        ]

    def rest(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("unit-")]

    def answer(self, scene: MapScene) -> list[Report]:
        given = self.cleaned_data
        outcome = tasks.Outcome(
            None if given["winner"] == DRAW else int(given["winner"]),
            self.numbers,
            [unit.id for unit in self.asks.wounded if given[f"wounded-{unit.id}"]],
            [unit.id for unit in self.asks.turned if given[f"turned-{unit.id}"]],
            {id: given[f"loot-{id}"] or 0 for id in self.asks.loot},
        )
        return tasks.report_fight(scene, self.realm, self.task.id, outcome)


class AftermathForm(NumbersForm):
    def __init__(self, data: Any, viewpoint: Viewpoint, task: Task) -> None:
        self.task, self.realm = task, viewpoint.realm
        fallen = [unit for unit in task.sides[0].units if task.casualties.get(unit.id)]
        super().__init__(data, fallen, lambda unit: task.casualties[unit.id])

    def answer(self, scene: MapScene) -> list[Report]:
        return tasks.report_aftermath(scene, self.realm, self.task.id, self.numbers)


class HordeForm(RecruitForm):
    def __init__(self, data: Any, viewpoint: Viewpoint, task: Task) -> None:
        self.task, self.realm, rules = task, viewpoint.realm, viewpoint.rules
        troops = {
            id: troop
            for id, troop in rules.troops.items()
            if troop.army_list == task.rule
            and (troop.tier in task.tiers or (task.characters and rules.tiers[troop.tier].character))
        }
        super().__init__(data, rules, troops)

    def answer(self, scene: MapScene) -> list[Report]:
        return tasks.bring_horde(scene, self.realm, self.task.id, self.recruits)


class NewArmyForm(RecruitForm):
    def __init__(self, data: Any, viewpoint: Viewpoint, task: Task) -> None:
        self.task, self.realm = task, viewpoint.realm
        super().__init__(data, viewpoint.rules)
        self.fields["name"] = army_name(viewpoint)

    def answer(self, scene: MapScene) -> list[Report]:
        return tasks.raise_reinforcements(scene, self.realm, self.task.id, self.cleaned_data["name"], self.recruits)


class ReplacementsForm(NumbersForm):
    def __init__(self, data: Any, viewpoint: Viewpoint, task: Task) -> None:
        self.task, self.realm = task, viewpoint.realm
        fallen = viewpoint.world.realms[viewpoint.realm].fallen
        super().__init__(data, [rank_and_file(viewpoint.rules, unit, unit.models) for unit in fallen])

    def answer(self, scene: MapScene) -> list[Report]:
        return tasks.replace_losses(scene, self.realm, self.task.id, self.numbers)


def _a_unit(viewpoint: Viewpoint, label: str) -> forms.ChoiceField:
    armies = viewpoint.world.armies_of(viewpoint.realm)
    choices = [(army.name, [(unit.id, f"{unit.name} ({unit.living})") for unit in army.units]) for army in armies]
    return forms.ChoiceField(label=label, choices=choices)


class EquipmentForm(forms.Form):
    def __init__(self, data: Any, viewpoint: Viewpoint, task: Task) -> None:
        super().__init__(data, label_suffix="")
        self.task, self.realm = task, viewpoint.realm
        self.fields["unit"] = _a_unit(viewpoint, "The unit")
        self.fields["what"] = forms.CharField(label="The equipment", max_length=LONGEST_NAME)
        self.fields["points"] = forms.IntegerField(label="Its points a model", min_value=1, max_value=task.points)

    def answer(self, scene: MapScene) -> list[Report]:
        given = self.cleaned_data
        return tasks.upgrade_unit(scene, self.realm, self.task.id, given["unit"], given["points"], given["what"])


class ItemForm(forms.Form):
    def __init__(self, data: Any, viewpoint: Viewpoint, task: Task) -> None:
        super().__init__(data, label_suffix="")
        self.task, self.realm = task, viewpoint.realm
        self.fields["name"] = forms.CharField(label="The item that you rolled", max_length=LONGEST_NAME)
        self.fields["unit"] = _a_unit(viewpoint, "Who takes it")

    def answer(self, scene: MapScene) -> list[Report]:
        return tasks.name_item(scene, self.realm, self.task.id, self.cleaned_data["name"], self.cleaned_data["unit"])


TaskForm = FightForm | AftermathForm | HordeForm | NewArmyForm | ReplacementsForm | EquipmentForm | ItemForm
# By the kind of task: its form, its template and its button.
ANSWERS: dict[str, tuple[type[TaskForm], str, str]] = {
    "battle": (FightForm, "fight", "Enter the result"),
    "skirmish": (FightForm, "fight", "Enter the result"),
    "aftermath": (AftermathForm, "aftermath", "Enter the result"),
    "horde": (HordeForm, "task_troops", "Bring them"),
    "reinforce": (NewArmyForm, "task_troops", "Raise the army"),
    "replace": (ReplacementsForm, "replacements", "Call them up"),
    "equipment": (EquipmentForm, "task", "Equip the unit"),
    "item": (ItemForm, "task", "Take the item"),
}
