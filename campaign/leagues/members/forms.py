from typing import TypeVar, cast
from uuid import UUID

from django import forms

from campaign.accounts.forms import AccountField
from campaign.engine.errors import Refused
from campaign.leagues.members.operations import LONGEST_NAME
from campaign.leagues.models import Campaign, InCampaign
from campaign.web.forms import EditForm

Row = TypeVar("Row", bound=InCampaign)


class KeptSeatForm(forms.Form):
    name = forms.CharField(label="Their name", max_length=LONGEST_NAME)


class AccountForm(forms.Form):
    username = AccountField()


class LimitsForm(EditForm):
    most_campaigns = forms.IntegerField(label="Campaigns that it organises", min_value=1, max_value=100_000)
    most_warbands = forms.IntegerField(label="Warbands and teams, over all campaigns", min_value=1, max_value=100_000)
    most_drafts = forms.IntegerField(label="Of those, drafts that have not mustered", min_value=1, max_value=100_000)


def chosen(model: type[Row], campaign: Campaign, id: str, what: str) -> Row:
    """The row that a form names, which must be of this campaign."""
    try:
        row = model._default_manager.filter(campaign=campaign, uuid=UUID(id)).first()
    except ValueError:
        row = None
    if row is None:
        raise Refused(f"Choose {what} of this campaign.")
    return cast(Row, row)
