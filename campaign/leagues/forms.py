from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.leagues.models import Campaign
from campaign.leagues.operations.campaigns import LONGEST_NAME, time_zones
from campaign.web.forms import EditForm


class _Settings(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=LONGEST_NAME)
    dice = forms.ChoiceField(
        choices=Campaign.Dice.choices,
        widget=forms.RadioSelect,
        help_text="The log says whether the app rolled or a player tapped the dice in. On a map, the app always rolls.",
    )
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        help_text="Everyone sees the campaign's times in this zone.",
    )


class SettingsForm(EditForm, _Settings):
    pass


class CampaignForm(_Settings):
    """Starts a campaign. `settings` has the name of each setting on offer, by its slug."""

    def __init__(self, settings: Mapping[str, str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["setting"] = forms.ChoiceField(choices=list(settings.items()), widget=forms.RadioSelect)
