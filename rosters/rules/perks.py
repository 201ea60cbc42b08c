"""The effects that a type of warband picks for itself when it is founded."""

from collections.abc import Sequence

from campaign.engine.errors import Refused
from rosters.rules.sheet import Sheet
from rosters.rules.state import Effect
from rosters.schema.traits import EffectRule


def on_offer(sheet: Sheet) -> dict[str, EffectRule]:
    """Those that it does not have yet."""
    held, perks = {effect.tag for effect in sheet.roster.effects_on(None)}, sheet.type.perks
    return {id: sheet.rules.effects[id] for id in (perks.among if perks else ()) if id not in held}


def take(sheet: Sheet, ids: Sequence[str]) -> None:
    offered, wanted, perks = on_offer(sheet), sheet.perks_due, sheet.type.perks
    if perks and (len(set(ids)) != wanted or not offered.keys() >= set(ids)):
        raise Refused(f"{sheet.type.name} pick {wanted} of their {perks.name.lower()}, and {len(ids)} were picked.")
    for id, rule in offered.items():
        if id in ids:
            definition = rule.definition()
            effect = Effect(sheet.new_id(), rule.name.text, rule.text.text, rule.kind, tag=id, definition=definition)
            sheet.roster.effects.append(effect)
