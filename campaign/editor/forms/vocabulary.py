"""What the editor makes of the schema's labels: the words for common keys, the options of a list, and the menu."""

from campaign.editor.forms.shapes import Shape, Slot, slots_of
from campaign.engine.packs.labels import COMMON, FLOW, Label, MenuItem, Options, name_of, plain
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.schema import Pack, has_verb
from campaign.engine.packs.steps import VERBS

# Keys that mean the same wherever they stand. A field's own label comes first.
_COMMON_KEYS = {
    "as": Label("Name to know it by", "Later steps can use this name."),
    "ask": Label("Question"),
    "by": Label("Who answers"),
    "do": Label("What happens"),
    "for": Label("What the roll is for"),
    "hide_if": Label("Hidden if"),
    "otherwise": Label("If there is none"),
    "ruling": Label("Ruling", "How you read the rule where it is unclear. Players see it marked as a ruling."),
    "stakes": Label("What is at stake", "Shown beforehand."),
    "text": Label("Description"),
    "where": Label("Only those for whom"),
    "with": Label("Values to hand on"),
}


def label_of(key: str, slot: Slot) -> Label:
    return slot.label if slot.label.text else _COMMON_KEYS.get(key) or Label(plain(key))


def is_condition(key: str) -> bool:
    return key in ("if", "where", "while", "need") or key.endswith("_if")


def options_for(shape: Shape, rules: Layer) -> Options:
    if shape.kind == "choice":
        return {value: plain(value) for value in shape.among}
    found = {id: name_of(id, entry) for section in shape.among for id, entry in rules.get(section, {}).items()}
    names = list(found.values())
    found = {id: f"{name} ({id})" if names.count(name) > 1 else name for id, name in found.items()}
    return dict(sorted(found.items(), key=lambda option: option[1])) if len(found) > 30 else found


def _offers() -> dict[str, tuple[str, MenuItem]]:
    """By key, each with its verb."""
    return {
        offer.key or verb: (verb, offer)
        for verb, kind in VERBS.items()
        for offer in kind.menu or [MenuItem(plain(verb), "Others")]
    }


def step_menu(schema: type[Pack]) -> dict[str, dict[str, str]]:
    """The labels of a game's steps, by group and key."""
    menu: dict[str, dict[str, str]] = {COMMON: {}, FLOW: {}}
    for key, (verb, offer) in sorted(_offers().items(), key=lambda each: (each[1][1].group, each[1][1].label)):
        if has_verb(schema, VERBS[verb]):
            menu.setdefault(offer.group, {})[key] = offer.label
    return menu


def offer_of(key: str) -> MenuItem | None:
    verb, offer = _offers().get(key, ("", None))
    if offer and not offer.step:
        return MenuItem(offer.label, offer.group, {verb: slots_of(VERBS[verb])[verb].shape.blank()})
    return offer
