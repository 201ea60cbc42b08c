from collections.abc import Sequence
from typing import Any

from django import forms

from campaign.leagues.models import Entrant
from campaign.leagues.operations.battles import Guest
from rosters.schema.sections import WarbandRules


class OpponentsForm(forms.Form):
    """Whom a battle is against: warbands of the league, a guest, or both."""

    opponents = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple, label="From the league")
    guest = forms.CharField(required=False, max_length=60, label="Guest warband's name")
    rating = forms.IntegerField(
        required=False, min_value=0, max_value=9999, label="Their rating", help_text="For the underdog bonus."
    )
    type = forms.ChoiceField(
        required=False, label="Their type", help_text="It decides what they may do with a captive."
    )

    def __init__(self, data: Any, rivals: Sequence[Entrant], rules: WarbandRules) -> None:
        super().__init__(data)
        self.rivals = {str(rival.uuid): rival for rival in rivals}
        self.fields["rating"].label = rules.terms.fill("Their $rating")
        if "underdog" not in rules.tables:
            self.fields["rating"].help_text = self.fields["type"].help_text = ""
        kinds = sorted(((id, kind.name) for id, kind in rules.warbands.items()), key=lambda kind: kind[1])
        for name, choices in (("opponents", list(self.rivals.items())), ("type", [("", "Other"), *kinds])):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [(id, str(label)) for id, label in choices]

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["opponents"] or self.cleaned_data["guest"]):
            raise forms.ValidationError("Pick an opponent, or name a guest.")

    @property
    def entrants(self) -> list[Entrant]:
        return [self.rivals[id] for id in dict.fromkeys(self.cleaned_data["opponents"])]

    @property
    def named_guest(self) -> Guest | None:
        data = self.cleaned_data
        return Guest(data["guest"], data["rating"] or 0) if data["guest"] else None
