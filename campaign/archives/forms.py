from django import forms

from campaign.archives.campaigns.contents import LARGEST_FILE
from campaign.archives.campaigns.importing import TOO_LARGE
from campaign.archives.container import MEGABYTE, SUFFIX


class ImportForm(forms.Form):
    # No `accept`: phones grey out a file whose ending they do not know.
    archive = forms.FileField(
        label="The campaign's file",
        help_text=f"Its name ends in {SUFFIX}. Up to {LARGEST_FILE // MEGABYTE} MB.",
        error_messages={"required": "Choose the campaign's file.", "empty": "The file is empty."},
        widget=forms.FileInput({"data-largest": LARGEST_FILE, "data-too-large": TOO_LARGE}),
    )
    same_seat = forms.BooleanField(required=False, initial=True)
    copy = forms.BooleanField(required=False)
