"""Forms about units: choosing new ones, and a number for each of some."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms

from events.presenters.viewpoint import Viewpoint
from events.rules.forces.units import LONGEST_NAME, LONGEST_NOTES, MOST_MODELS, MOST_UNITS, Pick, Recruit, Typed
from events.rules.schema import MapRules, Troop
from events.rules.state import Unit

TYPED_UNITS = 8
_NEEDED = ("name", "models", "cost")


def a_number(label: str, least: int, most: int, hint: object = "", **more: Any) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric", "placeholder": hint})
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, widget=widget, **more)


class NumbersForm(forms.Form):
    """A number of models for each unit, from none up to `most` of it."""

    def __init__(self, data: Any, units: Iterable[Unit], most: Callable[[Unit], int] = lambda unit: unit.models):
        super().__init__(data, label_suffix="")
        self.units = {unit.id: unit for unit in units}
        for id, unit in self.units.items():
            self.fields[f"unit-{id}"] = a_number(unit.name, 0, most(unit), 0)

    def clean(self) -> None:
        if any(name.startswith("unit-") and name not in self.fields and self.data[name] for name in self.data):
            raise forms.ValidationError("The units have changed since you opened this page. Check the numbers again.")

    def rows(self, units: Iterable[Unit] | None = None) -> list[tuple[Unit, forms.BoundField | None]]:
        shown = self.units.values() if units is None else units
        return [(unit, self[f"unit-{unit.id}"] if unit.id in self.units else None) for unit in shown]

    @property
    def numbers(self) -> dict[str, int]:
        """Of the units that have one filled in."""
        given = {id: self.cleaned_data[f"unit-{id}"] for id in self.units}
        return {id: number for id, number in given.items() if number is not None}


class RecruitForm(forms.Form):
    """Every troop on offer, and some blank units for other books. One with a number of models is taken."""

    def __init__(self, data: Any, rules: MapRules, troops: Mapping[str, Troop] | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.rules, self.troops = rules, rules.troops if troops is None else troops
        items = [(id, f"{item.name} +{item.points}") for id, item in rules.magic_items.items()]
        for id, troop in self.troops.items():
            self.fields[f"{id}:models"] = a_number(troop.name, 0, MOST_MODELS, 0)
            self.fields[f"{id}:units"] = a_number("How many such units", 1, MOST_UNITS, 1)
            self.fields[f"{id}:name"] = forms.CharField(max_length=LONGEST_NAME, required=False)
            extras = [(key, extra.name) for key, extra in troop.extras.items()]
            self.fields[f"{id}:extras"] = forms.MultipleChoiceField(choices=extras, required=False)
            self.fields[f"{id}:items"] = forms.MultipleChoiceField(choices=items, required=False)
        for place in range(TYPED_UNITS):
            self.fields |= {f"own{place}-{name}": field for name, field in self._typed_fields().items()}

    def _typed_fields(self) -> dict[str, forms.Field]:
        def one_of(label: str, named: Mapping[str, Any], first: str = "") -> forms.Field:
            choices = {id: each.name for id, each in named.items()}
            return forms.ChoiceField(label=label, choices=choices, required=False, initial=first)

        return {
            "name": forms.CharField(label="Name", max_length=LONGEST_NAME, required=False),
            "models": a_number("Models", 1, MOST_MODELS),
            "cost": a_number("Points a model", 1, 5_000),
            "extra": a_number("Points on top", 0, 5_000, 0),
            "strength": a_number("Unit strength a model", 1, 50, 1),
            "wounds": a_number("Wounds a model", 1, 50, 1),
            "tier": one_of("Tier", self.rules.tiers, self.rules.neutrals.core),
            "movement": one_of("Moves", self.rules.movements),
            "scouts": forms.BooleanField(label="Scouts", required=False),
            "items": forms.CharField(label="Magic items, with commas between", max_length=600, required=False),
            "notes": forms.CharField(label="Notes", max_length=LONGEST_NOTES, required=False),
        }

    def _typed(self, place: int) -> dict[str, Any]:
        prefix = f"own{place}-"
        return {
            name.removeprefix(prefix): value for name, value in self.cleaned_data.items() if name.startswith(prefix)
        }

    def clean(self) -> None:
        for place in range(TYPED_UNITS):
            given = self._typed(place)
            for name in _NEEDED if any(given.get(name) for name in _NEEDED) else ():
                if name in given and not given[name]:
                    self.add_error(f"own{place}-{name}", "A unit of your own needs a name, models and points.")
        if not self.errors and not self.recruits:
            raise forms.ValidationError("Give a number of models for at least one unit.")

    @property
    def recruits(self) -> list[Recruit]:
        chosen, found = self.cleaned_data, list[Recruit]()
        for id in self.troops:
            if models := chosen[f"{id}:models"]:
                pick = Pick(id, models, chosen[f"{id}:extras"], chosen[f"{id}:name"], chosen[f"{id}:items"])
                found += [pick] * (chosen[f"{id}:units"] or 1)
        usual = {"tier": self.rules.neutrals.core, "movement": next(iter(self.rules.movements))}
        for given in map(self._typed, range(TYPED_UNITS)):
            if given["name"]:
                given["items"] = given["items"].split(",") if given["items"] else []
                found.append(Typed(**usual | {name: value for name, value in given.items() if value}))
        return found

    def books(self) -> list[dict[str, Any]]:
        """The troops by army list. A list is open if anything in it is filled in."""
        books: dict[str, list[dict[str, Any]]] = {id: [] for id in self.rules.army_lists}
        tiers = sorted(self.rules.tiers, key=lambda id: not self.rules.tiers[id].character)
        for id, troop in sorted(self.troops.items(), key=lambda each: (each[1].war_machine, tiers.index(each[1].tier))):
            row: dict[str, Any] = {
                name: self[f"{id}:{name}"] for name in ("models", "units", "name", "extras", "items")
            }
            row["open"] = any(field.errors or field.data for name, field in row.items() if name != "models")
            row["tier"] = self.rules.tiers[troop.tier]
            books[troop.army_list].append(row | {"troop": troop})
        filled = {id: rows for id, rows in books.items() if rows}
        whole = {id: rows for id, rows in filled.items() if not all(row["troop"].war_machine for row in rows)}
        shown = [(self.rules.army_lists[id].name, rows) for id, rows in whole.items()]
        if machines := [row for id, rows in filled.items() if id not in whole for row in rows]:
            shown.append(("Other war machines", machines))
        return [
            {"name": name, "rows": rows, "open": len(shown) == 1 or any(row["models"].data for row in rows)}
            for name, rows in shown
        ]

    def own_units(self) -> list[dict[str, Any]]:
        names = list(self._typed_fields())
        units = [{name: self[f"own{place}-{name}"] for name in names} for place in range(TYPED_UNITS)]
        return [{"fields": unit.values(), "open": any(unit[name].data for name in _NEEDED)} for unit in units]


def army_name(viewpoint: Viewpoint, label: str = "The army's name") -> forms.CharField:
    used = {army.name for army in viewpoint.world.armies.values()}
    free = next(name for number in range(1, len(used) + 2) if (name := f"Army {number}") not in used)
    return forms.CharField(label=label, max_length=LONGEST_NAME, initial=free)
