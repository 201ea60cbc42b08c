"""A draft seen in one setting: reading the rules as they would be, and saving changes to them.

Shipped and uploaded packs are never edited. Edits are a layer above them, so a new version beneath keeps them.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any

from django.db import transaction

from campaign.editor.models import Draft
from campaign.engine.errors import PackError, PackFault, Refused
from campaign.engine.packs.layers import ABOUT_THE_LAYER, Layer, differences, merge_layers, overlay
from campaign.engine.packs.loading import LARGEST_PACK, parse_files
from campaign.engine.packs.schema import Pack
from campaign.engine.packs.yaml_text import as_yaml, rewritten
from campaign.games import Game, game_of
from campaign.leagues.models import Campaign
from campaign.ledger.hashing import canonical, digest
from campaign.packs.checking import require_sound
from campaign.packs.models import PackVersion
from campaign.packs.sharing import shared_pack
from campaign.packs.store import family_of, layers_of

FILE = "edits.yaml"
Path = Sequence[str]


class Conflict(Refused):
    """Someone else has saved a change to the same thing."""


def site_draft(pack: str) -> Draft:
    """The site's edits to a pack. It is not stored until it is first saved."""
    return _draft(f"{pack}-edits", "Site edits", pack, None)


def house_draft(campaign: Campaign) -> Draft:
    base = PackVersion.stored.filter(digest=campaign.stack[0]).values_list("slug", flat=True)[0]
    return _draft(f"house-{campaign.chain.uuid.hex}", "House rules", base, campaign)


def _draft(slug: str, name: str, amends: str, campaign: Campaign | None) -> Draft:
    if stored := Draft.objects.filter(slug=slug).first():
        return stored
    published = PackVersion.objects.filter(slug=slug).order_by("number").last()
    text = published.files[FILE] if published else as_yaml({"format": "1", "id": slug, "name": name, "amends": amends})
    return Draft(slug=slug, amends=amends, campaign=campaign, text=text)


def stamp(value: Any) -> str:
    """Goes into a form, to tell on saving whether the thing is still as the form showed it."""
    return digest(canonical(value))[:16]


class Workbench:
    """`setting` is the one being looked at. For the site it is the amended pack itself."""

    def __init__(self, draft: Draft, setting: str = "") -> None:
        self.draft = draft
        self.setting = setting or (draft.campaign.setting if draft.campaign else draft.amends)

    @cached_property
    def _around(self) -> dict[str, tuple[list[Layer], list[Layer]]]:
        """For each setting that the draft bears on, the layers under it and those over it."""
        draft = self.draft
        family = draft.campaign.packs if draft.campaign else family_of(draft.amends)
        digests, found = list({each for stack in family.values() for each in stack}), {}
        read = dict(zip(digests, layers_of(digests), strict=True))  # once, as the settings share their base
        for setting, stack in family.items():
            layers = [read[each] for each in stack if read[each]["id"] != draft.slug]
            ids = [layer["id"] for layer in layers]
            if draft.amends in ids:
                place = len(layers) if draft.campaign else ids.index(draft.amends) + 1
                found[setting] = layers[:place], layers[place:]
        return found

    @property
    def settings(self) -> list[str]:
        return sorted(self._around) if self.draft.campaign else [self.setting]

    @cached_property
    def layer(self) -> Layer:
        return parse_files({FILE: self.draft.text})

    @cached_property
    def base(self) -> Layer:
        """The rules as written, without the draft."""
        return merge_layers(self._around[self.setting][0])

    @cached_property
    def rules(self) -> Layer:
        """The rules as written, with it."""
        return merge_layers([*self._around[self.setting][0], self.layer])

    @property
    def name(self) -> str:
        """Of the pack that the draft lies on."""
        under = reversed(self._around[self.setting][0])
        return next(str(layer["name"]) for layer in under if "name" in layer and "amends" not in layer)

    @property
    def game(self) -> Game:
        return game_of(self._around[self.setting][0][0])

    def layers(self, setting: str = "", layer: Layer | None = None) -> list[Layer]:
        under, over = self._around[setting or self.setting]
        return [*under, self.layer if layer is None else layer, *over]

    @cached_property
    def pack(self) -> Pack:
        """Raises `PackError` if the packs beneath have moved on so far that the draft no longer fits."""
        return shared_pack(self.layers())

    def get(self, path: Path) -> Any:
        """What is at a section, or at an entry of it. None if nothing is."""
        value: Any = self.rules
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def check(self, layer: Layer) -> None:
        """It must load in every setting that it bears on. Faults in this one come with their paths."""
        if any(layer.get(key) != self.layer.get(key) for key in ("format", "id", "amends")):
            raise PackError([PackFault("The lines format, id and amends must stay as they are.", file=FILE)])
        require_sound(self.layers(layer=layer))
        for setting in self._around.keys() - {self.setting}:
            try:
                require_sound(self.layers(setting, layer))
            except PackError as error:
                raise PackError([f"In the setting {setting}: {fault}" for fault in error.faults]) from None

    def layer_with(self, edit: Callable[[Layer], object]) -> Layer:
        """The draft as it would be once `edit` has changed a copy of `rules`. Unchecked and unsaved."""
        wanted = deepcopy(self.rules)
        edit(wanted)
        layer = deepcopy(self.layer)
        for section, changed in differences(self.rules, wanted).items():
            if section in ABOUT_THE_LAYER:
                continue
            by_entry = isinstance(changed, dict) and isinstance(self.base.get(section, {}), dict)
            paths: list[Path] = [(section, id) for id in changed] if by_entry else [(section,)]
            for path in paths:
                self._rewrite(layer, path, wanted)
        return _pruned(layer)

    def _rewrite(self, layer: Layer, path: Path, wanted: Layer) -> None:
        """Put the whole difference of one entry into the layer, in place of what it said of it before."""
        own = layer.get("only_in", {}).get(self.setting, {})
        local = _part(own, path) or self._differs_by_setting(path)
        target = layer.setdefault("only_in", {}).setdefault(self.setting, {}) if local else layer
        under = overlay(_part(self.base, path), _part(layer, path)) if local else _part(self.base, path)
        holder = target.setdefault(path[0], {}) if len(path) > 1 else target
        holder.pop(path[-1], None)
        changed = differences(_inner(under, path), _inner(_part(wanted, path), path))
        holder.update(changed)

    def _differs_by_setting(self, path: Path) -> bool:
        """A house rule about something that a setting brings, such as its chart, holds in that setting only."""
        settings = [under[1:] for under, _ in self._around.values()] if self.draft.campaign else []
        return any(_part(layer, path) for layers in settings for layer in layers if "amends" not in layer)

    def save(self, edit: Callable[[Layer], object], seen: dict[tuple[str, ...], str]) -> None:
        """`seen` has the `stamp` of what the form showed at each path. Others' changes elsewhere are kept."""

        def edited() -> str:
            if any(stamp(self.get(path)) != shown for path, shown in seen.items()):
                raise Conflict("Someone else has changed this since you opened it. Nothing of yours was saved.")
            return rewritten(self.draft.text, self.layer_with(edit))

        self._store(edited)

    def save_text(self, text: str, revision: int) -> None:
        def typed() -> str:
            if revision != self.draft.revision:
                raise Conflict("Someone else has saved this draft since you opened it. Nothing of yours was saved.")
            return text

        self._store(typed)

    def _store(self, write: Callable[[], str]) -> None:
        """The long checking is done with no lock held, and again under it only if someone has saved meanwhile."""
        self._follow(Draft.objects.filter(slug=self.draft.slug).first() or self.draft)
        draft, text = self.draft, self._checked(write())
        with transaction.atomic():
            fields = {"amends": draft.amends, "campaign": draft.campaign, "text": draft.text}
            self._follow(Draft.objects.select_for_update().get_or_create(slug=draft.slug, defaults=fields)[0])
            if (self.draft.revision, self.draft.text) != (draft.revision, draft.text):
                text = self._checked(write())
            self.draft.text, self.draft.revision = text, self.draft.revision + 1
            self.draft.save()
        self._forget()

    def _checked(self, text: str) -> str:
        if len(text.encode()) > LARGEST_PACK:
            raise PackError([f"A pack has at most {LARGEST_PACK:,} bytes."])
        # Read back even what forms made, so that nothing is stored which the limits on YAML would refuse.
        self.check(parse_files({FILE: text}))
        return text

    def _follow(self, stored: Draft) -> None:
        self.draft = stored
        self._forget()

    def _forget(self) -> None:
        for name in ("layer", "rules", "pack"):
            self.__dict__.pop(name, None)


def _part(layer: Layer, path: Path) -> Layer:
    """A layer with only what is at this path, still nested as it was."""
    first, *rest = path
    if first not in layer:
        return {}
    if not rest:
        return {first: layer[first]}
    inner = _part(layer[first], rest) if isinstance(layer[first], dict) else {}
    return {first: inner} if inner else {}


def _inner(part: Layer, path: Path) -> Layer:
    inner: Layer = part.get(path[0], {}) if len(path) > 1 else part
    return inner


def _pruned(layer: Layer) -> Layer:
    """Without the sections that have nothing left in them."""
    kept = {key: value for key, value in layer.items() if value != {} and key != "only_in"}
    only_in = {setting: part for setting, each in layer.get("only_in", {}).items() if (part := _pruned(each))}
    return kept | ({"only_in": only_in} if only_in else {})
