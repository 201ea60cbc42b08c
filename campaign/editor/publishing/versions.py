"""From a draft to a numbered version, and from a version back to a draft."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db import transaction

from campaign.editor.models import Draft
from campaign.editor.publishing.differences import Difference, Rulebooks, differences
from campaign.editor.publishing.pins import Pins, rulebooks, standing_of, topped
from campaign.editor.workbench import FILE, Conflict, Workbench, stamp
from campaign.engine.errors import PackError, PackFault, Refused
from campaign.engine.packs.layers import ABOUT_THE_LAYER, Layer
from campaign.engine.packs.loading import LARGEST_PACK
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.walking import walk
from campaign.engine.packs.yaml_text import as_yaml
from campaign.games import game_of
from campaign.leagues.acting import Operation
from campaign.leagues.ahead import ahead
from campaign.packs.checking import advice_on, check_files
from campaign.packs.models import PackVersion
from campaign.packs.sharing import shared_pack
from campaign.packs.store import (
    Stack,
    add_version,
    family_of,
    last_version,
    latest_versions,
    layer_of,
    layers_of,
    stack_of,
)

LONGEST_NOTE = 300
CHANGED = "The draft or the rules have changed since you opened this page. Nothing was done. This is how it stands now."


@dataclass
class Proposal:
    """A text for the next version of a draft, and by setting the stacks that it would be laid on."""

    draft: Draft
    text: str
    beneath: Pins

    @cached_property
    def last(self) -> PackVersion | None:
        return last_version(self.draft.slug)

    @property
    def number(self) -> int:
        return self.last.number + 1 if self.last else 1

    @property
    def layer(self) -> Layer:
        return layer_of({FILE: self.text})

    @property
    def is_new(self) -> bool:
        if self.last:
            return bool(self.text != self.last.files[FILE])
        return any(key not in ABOUT_THE_LAYER or key == "only_in" for key in self.layer)

    @property
    def stamp(self) -> str:
        """Of all that a preview rests on."""
        campaign = self.draft.campaign
        return stamp([self.text, self.number, self.beneath, campaign and campaign.packs])

    @cached_property
    def faults(self) -> list[PackFault]:
        if len(self.text.encode()) > LARGEST_PACK:
            return [PackFault(f"A pack has at most {LARGEST_PACK:,} bytes.")]
        draft, beneath = self.draft, tuple(map(tuple, self.beneath.values()))
        family = () if draft.campaign else tuple(map(tuple, family_of(draft.amends).values()))
        return ahead(_faults, _Checked(self.text, draft.slug, draft.amends, beneath, family))

    @cached_property
    def rules(self) -> Rulebooks:
        return {setting: _laid_on(self.text, tuple(stack)) for setting, stack in self.beneath.items()}

    @cached_property
    def warnings(self) -> list[str]:
        """Likely slips in a text that has no faults. They do not stop it from being published."""
        return list(
            dict.fromkeys(each.message for stack in self.beneath.values() for each in _slips(self.text, tuple(stack)))
        )

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(_rules_before(self.beneath, self.last), self.rules)


class _Checked(NamedTuple):
    """All that a proposal's faults rest on. Only the site's edits have a `family`: the packs that extend theirs."""

    text: str
    slug: str
    amends: str
    beneath: tuple[Stack, ...]
    family: tuple[Stack, ...]


@lru_cache(maxsize=12)  # the preview and the publishing both ask, and a stack names its content
def _faults(checked: _Checked) -> list[PackFault]:
    text, slug, amends, beneath, family = checked
    if faults := [fault for stack in beneath for fault in check_files({FILE: text}, layers_of(stack))]:
        return list(dict.fromkeys(faults))
    layer = layer_of({FILE: text})
    if (layer.get("id"), layer.get("amends")) != (slug, amends):
        return [PackFault(f"id must be {slug}, and amends must be {amends}.", file=FILE)]
    try:
        if family:  # they lie over the edits, and must still load
            Workbench(Draft(slug=slug, amends=amends, text=text)).check(layer)
    except PackError as error:
        return error.faults
    for stack in beneath:
        parts = walk(pack := _laid_on(text, stack))
        faults += [fault for check in game_of(pack).checks_of_edits for fault in check(pack, parts)]
    return list(dict.fromkeys(faults))


@lru_cache(maxsize=12)
def _slips(text: str, beneath: Stack) -> list[PackFault]:
    return advice_on(_laid_on(text, beneath))


def _laid_on(text: str, beneath: Stack) -> Pack:
    return shared_pack([*layers_of(beneath), layer_of({FILE: text})])


def propose(draft: Draft, text: str | None = None) -> Proposal:
    """House rules are laid on the packs that their campaign has now, and the site's edits on the newest."""
    if draft.campaign:
        beneath = standing_of(draft.campaign).site
    else:
        latest = {slug: version for slug, version in latest_versions().items() if slug != draft.slug}
        beneath = {draft.amends: list(stack_of(draft.amends, latest))}
    return Proposal(draft, draft.text if text is None else text, beneath)


def lock(draft: Draft, operation: Operation | None = None) -> Draft:
    """The draft as it is stored now, and in an operation with that one's campaign. Call it in a transaction."""
    fields = {"amends": draft.amends, "campaign": draft.campaign, "text": draft.text}
    stored, _ = Draft.objects.select_for_update().get_or_create(slug=draft.slug, defaults=fields)
    if operation:
        operation.require_organiser()
        stored.campaign = operation.campaign
    return stored


def checked_note(note: str) -> str:
    note = " ".join(note.split())
    if len(note) > LONGEST_NOTE or "\0" in note:
        raise Refused(f"A note is plain text of at most {LONGEST_NOTE} characters.")
    return note


@transaction.atomic
def publish(proposal: Proposal, note: str, previewed: str) -> PackVersion:
    """The caller has checked that the user may, and has made the proposal from the draft under its `lock`."""
    draft, note = proposal.draft, checked_note(note)
    if previewed != proposal.stamp:
        raise Conflict(CHANGED)
    if proposal.faults:
        raise PackError(proposal.faults)
    if not proposal.is_new:
        raise Refused("The draft has no changes to publish.")
    name = "House rules" if draft.campaign else f"Site edits to {latest_versions()[draft.amends].name}"[:120]
    owner = draft.campaign.chain.uuid if draft.campaign else None
    about = {"name": name, "amends": draft.amends, "owner": owner, "note": note, "beneath": proposal.beneath}
    return add_version({FILE: proposal.text}, slug=draft.slug, **about)


@transaction.atomic
def replace_draft(draft: Draft, text: str, revision: int) -> None:
    """Unchecked, because an older version that no longer fits may be just what someone wants to mend."""
    draft = lock(draft)
    if draft.text == text:
        return
    if draft.revision != revision:
        raise Conflict("Someone has saved this draft since you opened the page, so it was left alone.")
    draft.text, draft.revision = text, draft.revision + 1
    draft.save()


def published_text(draft: Draft) -> str:
    """What discarding a draft goes back to."""
    if last := last_version(draft.slug):
        return str(last.files[FILE])
    header = layer_of({FILE: draft.text})
    return as_yaml({key: header[key] for key in ("format", "id", "name", "amends") if key in header})


def differences_of(version: PackVersion) -> list[Difference]:
    """From the version before it. A whole pack's first version has nothing to be compared with."""
    earlier = PackVersion.objects.filter(slug=version.slug, number=version.number - 1).defer("files", "parsed").first()
    if not (earlier or version.amends):
        return []
    return differences(_rules_before(version.beneath, earlier), rulebooks(version.stacks))


def _rules_before(beneath: Pins, earlier: PackVersion | None) -> Rulebooks:
    """The earlier version on the same packs, so that only its own changes show; failing that, on those that it had."""
    if earlier is None:
        return rulebooks(beneath)
    with suppress(PackError):
        return rulebooks(topped(beneath, [earlier.digest]))
    return rulebooks(earlier.stacks)
