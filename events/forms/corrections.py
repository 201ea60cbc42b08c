"""The organiser's form for an army's hex and models."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from campaign.leagues.operations.guards import LONGEST_REASON
from campaign.web.forms import EditForm
from events.forms.units import a_number
from events.rules.forces.units import MOST_MODELS
from events.rules.state import Army, Unit
from events.terrain.hexes import Hex


def stored(army: Army, units: Sequence[Unit]) -> dict[str, Any]:
    models = {f"unit-{unit.id}": unit.living for unit in units}
    return {"at": str(army.at), **models, **{f"out-{unit.id}": unit.recovering for unit in units}}


class CorrectionForm(EditForm):
    at = forms.CharField(label="Its hex", max_length=10, help_text="Column, row.")
    reason = forms.CharField(max_length=LONGEST_REASON, help_text="Its player will see this.")

    def __init__(self, data: Any, army: Army, units: Sequence[Unit]) -> None:
        super().__init__(data, initial=stored(army, units), label_suffix="")
        self.units = units
        for unit in units:
            self.fields[f"unit-{unit.id}"] = a_number(f"{unit.name}: models", 0, MOST_MODELS)
            self.fields[f"out-{unit.id}"] = a_number(f"{unit.name}: out of action", 0, MOST_MODELS)

    def clean_at(self) -> Hex:
        try:
            return Hex.parse(self.cleaned_data["at"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> None:
        """A unit that has left the army has no field, so a change to it would be dropped in silence."""
        gone = [name for name in self._seen if name not in self.fields]
        if [name for name in gone if self.data.get(name, "").strip() != self._seen.pop(name)]:
            raise forms.ValidationError(
                "Nothing was saved, because a unit that you changed has left this army since you opened the page."
            )

    def rows(self) -> list[tuple[Unit, forms.BoundField, forms.BoundField]]:
        return [(unit, self[f"unit-{unit.id}"], self[f"out-{unit.id}"]) for unit in self.units]

    def corrections(self, changes: Mapping[str, Any]) -> tuple[Hex | None, dict[str, int], dict[str, int]]:
        """The hex, the models and those out of action. A number that is left empty is left alone."""
        models, recovering = (
            {unit.id: number for unit in self.units if (number := changes.get(f"{name}-{unit.id}")) is not None}
            for name in ("unit", "out")
        )
        return changes.get("at"), models, recovering
