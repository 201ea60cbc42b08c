"""What the painting page sends: a stroke, or all of one hex."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from campaign.web.forms import EditForm
from events.terrain.hexes import Direction, Hex
from events.terrain.land import LONGEST_NAME, SITE_KINDS, Land, Site, exits
from events.terrain.operations import HexEdit
from events.terrain.picture import Terrain

LONGEST_STROKE = 1000
COMPASS = list(zip((int(way) for way in Direction), ("N", "NE", "SE", "S", "SW", "NW"), strict=True))


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        too_long = {"max_length": f"A name can have {LONGEST_NAME} characters at most."}
        super().__init__(max_length=LONGEST_NAME, required=False, error_messages=too_long, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class StrokeForm(forms.Form):
    brush = forms.CharField(max_length=200, error_messages={"required": "Choose a brush first."})
    hexes = forms.CharField(error_messages={"required": "That stroke touched no hex."})
    name = NameField()

    def clean_hexes(self) -> list[Hex]:
        written = self.cleaned_data["hexes"].split(maxsplit=LONGEST_STROKE)
        if len(written) > LONGEST_STROKE:
            raise forms.ValidationError(f"One stroke can cross {LONGEST_STROKE:,} hexes at most.")
        try:
            return [Hex.parse(at) for at in written]
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error


def ways_field(label: str) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.TypedMultipleChoiceField(choices=COMPASS, coerce=int, required=False, label=label, widget=widget)


def as_it_is(land: Land, at: Hex, owner: str) -> HexEdit:
    roads, rivers = ([int(way) for way in exits(ways.get(at, 0))] for ways in (land.roads, land.rivers))
    return HexEdit(land.terrain[at], roads, rivers, at in land.bridges, *land.sites.get(at, Site("", "")), owner)


class HexForm(EditForm):
    terrain = forms.ChoiceField()
    kind = forms.ChoiceField(
        label="Place", required=False, choices=[("", "None"), *((kind, kind.capitalize()) for kind in SITE_KINDS)]
    )
    name = NameField(help_text="Left empty, a new place is given a name.")
    owner = forms.ChoiceField(label="Held by", required=False)
    roads = ways_field("Roads lead")
    rivers = ways_field("A river runs")
    bridge = forms.BooleanField(required=False, label="A bridge crosses the river")

    def __init__(
        self, data: Any, now: HexEdit, terrains: Mapping[str, Terrain], realms: Sequence[tuple[str, str]]
    ) -> None:
        super().__init__(data, initial=now._asdict(), auto_id="hex-%s")
        named = {now.terrain: now.terrain} | {id: terrain.name for id, terrain in terrains.items()}
        self.fields["terrain"] = forms.ChoiceField(choices=sorted(named.items()))
        self.fields["owner"] = forms.ChoiceField(label="Held by", required=False, choices=[("", "Nobody"), *realms])

    def edit(self, now: HexEdit) -> HexEdit:
        return HexEdit(**self.merged(now._asdict()))
