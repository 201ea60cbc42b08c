"""The items that a player types in as won in a scenario."""

from campaign.engine.errors import Refused
from rosters.import_export.matching.catalogue import catalogue_of
from rosters.import_export.readers import phrases
from rosters.schema.sections import WarbandRules

MOST_ITEMS = 30


def items_in(rules: WarbandRules, text: str, strict: bool = True) -> list[str]:
    """Their ids, one for each. Unless it is `strict`, a name that the rules have since lost is passed over."""
    found: list[str] = []
    for mention in catalogue_of(rules).regrouped(phrases.mentions(text, "item"), {}) if text else ():
        names = catalogue_of(rules).names["item"]
        if match := names.exact(mention.name):
            found += [match.ids[0]] * min(mention.count, MOST_ITEMS + 1)
        elif strict:
            hint = "".join(f" Did you mean “{rules.items[id].name}”?" for id in names.nearest(mention.name, 1))
            raise Refused(f"These rules have no item “{mention.name[:60]}”.{hint}")
    if len(found) > MOST_ITEMS:
        raise Refused(f"A scenario gives at most {MOST_ITEMS} items.")
    if unique := [rules.items[id].name for id in found if rules.items[id].unique and strict]:
        raise Refused(f"There is only one {unique[0]} in a campaign, so an organiser must give it.")
    return found
