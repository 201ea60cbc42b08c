"""A house rule put in force without the editor's pages."""

from django.db import transaction

from campaign.editor.publishing import moving, pins, versions
from campaign.editor.workbench import house_draft
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign, Member


@transaction.atomic
def play_by_house_rule(organiser: Member, line: str) -> Campaign:
    campaign = Campaign.objects.get(pk=organiser.campaign_id)
    draft = house_draft(campaign)
    versions.replace_draft(draft, f"{draft.text}{line}\n", draft.revision)
    proposal = versions.propose(versions.lock(house_draft(campaign)))
    version = versions.publish(proposal, "Agreed at the club", proposal.stamp)
    with acting(organiser) as operation:
        moving.move(operation, pins.topped(pins.standing_of(campaign).site, [version.digest]))
    return Campaign.objects.get(pk=campaign.pk)
