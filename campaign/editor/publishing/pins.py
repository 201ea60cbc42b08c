"""Which versions a campaign plays by, and which it could move to."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from campaign.editor.publishing.differences import Rulebooks
from campaign.engine.errors import PackError
from campaign.leagues.models import Campaign
from campaign.packs.models import PackVersion
from campaign.packs.store import faults_of, latest_versions, rules_for, site_stacks, versions_in

Pins = dict[str, list[str]]  # for each setting, its stack


def versions_of(pins: Pins, at: datetime | None = None) -> list[PackVersion]:
    """Base first, and house rules last."""
    digests = dict.fromkeys(each for stack in pins.values() for each in stack)
    found = versions_in(digests, at)
    return sorted((found[each] for each in digests), key=lambda version: version.owner is not None)


def rulebooks(pins: Pins) -> Rulebooks:
    """Raises `PackError`, with each fault once."""
    if faults := dict.fromkeys(fault for stack in pins.values() for fault in faults_of(tuple(stack))):
        raise PackError(list(faults))
    return {setting: rules_for(tuple(stack)) for setting, stack in pins.items()}


def topped(site: Pins, house: Iterable[str]) -> Pins:
    return {setting: [*stack, *house] for setting, stack in site.items()}


@dataclass(frozen=True)
class Standing:
    """A campaign's pins in two parts, the site's packs and its house rules: as they are, and at their newest."""

    site: Pins
    house: list[str]
    newest_site: Pins
    newest_house: list[str]

    @property
    def site_waits(self) -> bool:
        return self.site != self.newest_site

    @property
    def house_waits(self) -> bool:
        return self.house != self.newest_house

    @property
    def waits(self) -> bool:
        return self.site_waits or self.house_waits

    def keeping(self, pins: Pins, settings: Iterable[str]) -> Pins:
        """Those pins, with any of these settings that they lack, which stay on the site's packs that they have."""
        stack = next(iter(pins.values()))
        house = [version.digest for version in versions_in(stack).values() if version.owner]
        return topped({setting: self.site[setting] for setting in settings}, house) | pins


def standing_of(campaign: Campaign) -> Standing:
    pinned = versions_in(each for stack in campaign.packs.values() for each in stack)
    site = {setting: [each for each in stack if not pinned[each].owner] for setting, stack in campaign.packs.items()}
    latest = latest_versions()
    root = pinned[campaign.stack[0]]
    base = latest.get(root.slug, root).digest  # an imported campaign may play a game that this site lacks
    # Another site's own pack and a shipped one may share an id, and neither is a newer version of the other.
    namesakes = {
        here.digest for each in pinned.values() if (here := latest.get(each.slug)) and here.shipped != each.shipped
    }
    offered = {setting: stack for setting, stack in site_stacks(latest).items() if namesakes.isdisjoint(stack)}
    # A setting that the site can no longer offer stays as it is.
    newest = site | {setting: list(stack) for setting, stack in offered.items() if stack[0] == base}
    house = PackVersion.objects.filter(owner__in=Campaign.objects.filter(pk=campaign.pk).values("chain__uuid"))
    newest_house = list(house.order_by("-number").values_list("digest", flat=True)[:1])
    return Standing(site, [each for each in campaign.stack if pinned[each].owner], newest, newest_house)
