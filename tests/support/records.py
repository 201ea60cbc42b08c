"""All that is stored of a campaign, for comparing."""

from campaign.ledger.models import recorded_models


def every_record(campaign):
    return {model.record_kind: model.records(**{model.chain_field: campaign.pk}) for model in recorded_models()}
