"""These fail when a new model needs a decision about archives."""

import re

from django.apps import apps
from django.db import models

from campaign.archives.campaigns.contents import LEFT_OUT, archived_models, route_to_chain
from campaign.archives.tables import fields_of, stored_models
from campaign.ledger.models import recorded_models

OF_THE_SITE = {"accounts", "admin", "archives", "auth", "axes", "contenttypes", "sessions"}
ARCHIVED = archived_models()
FIELDS = {f"{name}.{field.name}": field for name, model in ARCHIVED.items() for field in fields_of(model)}


def test_every_model_is_archived_or_left_out_on_purpose_or_belongs_to_the_site():
    ours = {name for name, model in stored_models(apps).items() if model._meta.app_label not in OF_THE_SITE}
    assert ours - ARCHIVED.keys() == LEFT_OUT.keys()
    assert set(recorded_models()) <= set(ARCHIVED.values())


def test_only_a_seat_links_to_anything_outside_the_archive():
    outward = [name for name, field in FIELDS.items() if field.related_model not in (None, *ARCHIVED.values())]
    assert outward == ["leagues.member.user"]


def test_a_row_of_a_campaign_always_leads_to_it():
    """The site's drafts have no campaign, and stay behind."""
    first_steps = {f"{name}.{step}" for name, model in ARCHIVED.items() for step in (route_to_chain(model) or [])[:1]}
    assert [step for step in first_steps if FIELDS[step].null] == ["editor.draft.campaign"]


def test_an_import_chooses_afresh_whatever_is_unique_across_campaigns():
    unique = {name for name, field in FIELDS.items() if field.unique and not field.is_relation}
    unique -= {name for name in unique if isinstance(FIELDS[name], models.AutoField)}
    assert unique == {"ledger.chain.uuid", "leagues.campaign.slug", "editor.draft.slug"}


def test_no_archived_field_is_named_like_a_credential():
    texts = [name for name, field in FIELDS.items() if isinstance(field, models.CharField | models.TextField)]
    assert [name for name in texts if re.search("token|password|email", name)] == []
