from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.leagues.campaigns import LONGEST_NAME, time_zones
from campaign.leagues.models import Campaign


class CampaignForm(forms.Form):
    """Starts a campaign or changes one. `settings` has the name of each setting on offer, by its slug."""

    name = forms.CharField(label="Campaign name", max_length=LONGEST_NAME)
    dice = forms.ChoiceField(
        choices=Campaign.Dice.choices,
        widget=forms.RadioSelect,
        help_text="The log always says whether the app rolled or a player tapped the dice in.",
    )
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        help_text="Everyone sees the log's times in this zone.",
    )

    def __init__(self, settings: Mapping[str, str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["setting"] = forms.ChoiceField(choices=list(settings.items()), widget=forms.RadioSelect)
