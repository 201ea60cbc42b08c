from typing import Any

from django import forms

from campaign.engine.decoding import with_plain_line_ends
from campaign.web.forms import EditForm
from rosters.operations.amending import NAME_LENGTH, NOTES_LENGTH
from rosters.rules.state import Roster, Warrior
from rosters.schema.sections import WarbandRules

REASON_LENGTH = 300


def reason_field() -> forms.CharField:
    return forms.CharField(max_length=REASON_LENGTH, label="Reason", help_text="The whole league can read it.")


class FoundingForm(forms.Form):
    name = forms.CharField(
        max_length=NAME_LENGTH, required=False, label="Name", help_text="You can leave it for later."
    )
    ready_made = forms.BooleanField(required=False)

    def __init__(self, rules: WarbandRules, *args: Any) -> None:
        super().__init__(*args)
        self.fields["type"] = forms.ChoiceField(
            choices=[(id, kind.name) for id, kind in rules.warbands.items()],
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a type of warband."),
        )


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser sends a line's end as two characters, and counts it as one."""
        return with_plain_line_ends(super().to_python(value) or "")


def description_of(subject: Roster | Warrior) -> dict[str, str]:
    return {"name": subject.name, "notes": subject.notes}


class DescriptionForm(EditForm):
    name = forms.CharField(max_length=NAME_LENGTH, label="Name")
    notes = NotesField(
        max_length=NOTES_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Everyone in the campaign can read them.",
    )


class MusterForm(forms.Form):
    reason = reason_field()


class TapForm(forms.Form):
    """What the one-tap buttons send. Each action reads the fields that it needs."""

    type = forms.CharField(max_length=80, required=False)
    role = forms.CharField(max_length=10, required=False)
    warrior = forms.CharField(max_length=36, required=False)
    item = forms.CharField(max_length=36, required=False)
    count = forms.IntegerField(min_value=1, max_value=99, required=False)
    kit = forms.IntegerField(min_value=0, max_value=99, required=False)
    keep_gear = forms.BooleanField(required=False)
