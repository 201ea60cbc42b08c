"""Taking in a pack's files, from an upload or from the command line."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from django.db import transaction

from campaign.editor.models import Draft
from campaign.editor.publishing import versions
from campaign.editor.workbench import FILE, site_draft
from campaign.engine.errors import PackError
from campaign.engine.packs.yaml_text import as_yaml
from campaign.leagues.ahead import working_ahead
from campaign.packs import store
from campaign.packs.models import PackVersion
from campaign.packs.namesakes import SUFFIX

LONGEST_ID = 70  # leaves room for the id of its edits


def import_pack(files: Mapping[str, str], note: str = "") -> tuple[PackVersion, bool]:
    """Publish a whole pack, or the site's edits to one. Also says whether that made a new version."""
    layer, latest = store.layer_of(files), store.latest_versions()
    slug = str(layer.get("id", ""))
    if "amends" in layer:
        return working_ahead(partial(_import_edits, files, note))
    last = latest.get(slug)
    if last and last.shipped:
        if same := PackVersion.objects.filter(slug=slug, digest=store.digest_of(files)).last():
            return same, False
        raise PackError(
            [
                f"“{slug}” is the id of a pack that comes with Wyrdledger, and an upgrade would replace yours. "
                f"Change it in the editor, or give yours an id of its own and the line “extends: {slug}”."
            ]
        )
    if slug.startswith("house-") or slug.endswith(("-edits", SUFFIX)) or len(slug) > LONGEST_ID:
        raise PackError(
            [f"An id has at most {LONGEST_ID} characters, and neither begins “house-” nor ends “-edits” or “{SUFFIX}”."]
        )
    if last and any(layer.get(key) != store.layers_of([last.digest])[0].get(key) for key in ("extends", "game")):
        raise PackError([f"A new version of “{slug}” must keep its game and what it extends. Give this one a new id."])
    version = store.publish(files, note=versions.checked_note(note))
    return version, version != last


@transaction.atomic
def _import_edits(files: Mapping[str, str], note: str) -> tuple[PackVersion, bool]:
    layer = store.layer_of(files)
    if str(layer.get("id")).startswith("house-"):
        raise PackError(
            ["These are house rules. Load them into a campaign's draft, on its Files page or by --campaign."]
        )
    amends = str(layer["amends"])
    store.stack_of(amends, store.latest_versions())  # refuses a pack that the site lacks
    draft = versions.lock(site_draft(amends))
    proposal = versions.propose(draft, text_for(draft, files))
    if proposal.last and not proposal.is_new:
        return proposal.last, False
    untouched = not versions.propose(draft).is_new
    version = versions.publish(proposal, note, proposal.stamp)
    if untouched:
        versions.replace_draft(draft, proposal.text, draft.revision)
    return version, True


def load_into_draft(draft: Draft, files: Mapping[str, str], revision: int) -> None:
    """Put house rules or site edits, from here or from anywhere else, in place of a draft."""
    proposal = versions.propose(draft, text_for(draft, files))
    if proposal.faults:
        raise PackError(proposal.faults)
    versions.replace_draft(draft, proposal.text, revision)


def text_for(draft: Draft, files: Mapping[str, str]) -> str:
    """The files as this draft's text. One file stays as it is written, but for its id."""
    layer = store.layer_of(files)
    if "amends" not in layer:
        raise PackError(["That is a whole pack, not edits to one. The site admin can upload it at /admin/."])
    if layer["amends"] != draft.amends:
        raise PackError([f"These are edits to “{layer['amends']}”, and this draft is of edits to “{draft.amends}”."])
    wanted = layer | {"id": draft.slug}
    if len(files) == 1:
        [written] = files.values()
        for text in (written, re.sub(r"(?m)^id:[^\r\n]*", f"id: {draft.slug}", written, count=1)):
            with suppress(PackError):
                if store.layer_of({FILE: text}) == wanted:
                    return text
    return as_yaml(wanted)
