"""The words for what `facts.py` answers, and the names that verbs and sequences hand to a run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from campaign.engine.expressions.glossary import TEXT, Glossary, Meaning, list_of

if TYPE_CHECKING:
    from rosters.schema.sections import WarbandRules

WARRIORS, ITEMS, EFFECTS = list_of("warrior"), list_of("item"), list_of("effect")
INCLUDES = "[includes|does not include]"
NAMES = {
    "resource_names": Meaning("the names of the resources", kind="resource_names"),
    "warband": Meaning("the $warband", kind="warband"),
    "leader": Meaning("the leader", "the $warband [has a|has no] leader", "warrior"),
    "warriors": Meaning("the $warriors", "[someone|nobody] is left", WARRIORS),
    "on_file": Meaning("the $warriors, living or gone", kind=WARRIORS),
    "heroes": Meaning("the $heroes", "the $warband [has a|has no] $hero", WARRIORS),
    "able_warriors": Meaning("the able $warriors", "[a|no] $warrior is able", WARRIORS),
    "able_heroes": Meaning("the able $heroes", "[a|no] $hero is able", WARRIORS),
    "able_models": Meaning("the able models", "[a|no] model is able", WARRIORS),
    "casualties": Meaning("the models out of action", "[a|no] model is out of action", WARRIORS),
    "stash": Meaning("the items in the stash", kind=ITEMS),
    "items": Meaning("the $warband's items", kind=ITEMS),
    "effects": Meaning("the effects in force", kind=EFFECTS),
    "curses": Meaning("the curses", "the $warband [is under a|is under no] curse", EFFECTS),
    "warrior": Meaning("the $warrior", kind="warrior"),
    "item": Meaning("the item", "there [is an|is no] item", "item"),
    "effect": Meaning("this effect", kind="effect"),
    "recruit": Meaning("the recruit", "someone [is|is not] joining", "warrior"),
    "sought": Meaning("the item sought", "an item [is|is not] sought", "item"),
}
IN_RUNS = {
    "battle": ("the $battle", "battle"),
    "awards": ("the awards", "awards"),
    "opponents": ("the opponents", list_of("opponent")),
    "opponent": ("the opponent", "opponent"),
    "found": ("the item just gained", "item"),
    "sold": ("the item being sold", "item"),
    "hero": ("the new $hero", "warrior"),
    "candidate": ("the one sought", "warrior"),
    "model": ("the one singled out", "warrior"),
    "finder": ("the $hero who found it", "warrior"),
    "price": ("the price", "number"),
    "times": ("the count", "number"),
    "total": ("the total of the dice", "number"),
    "multiple": ("the matching dice", TEXT),
    "multiples": ("the matching sets", list_of(TEXT)),
    "needs": ("the roll needed", "number"),
    "wanted": ("the item wanted", TEXT),
    "table": ("the table's name", TEXT),
    "table_id": ("the table being run", TEXT),
}


def _is(state: str) -> Meaning:
    return Meaning(clause=f"{{who}} [is|is not] {state}")


def _own(noun: str, kind: str = "number", ids: Mapping[str, str] | None = None) -> Meaning:
    return Meaning(f"{{who}}'s {noun}", kind=kind, ids=ids or {})


def _listing(noun: str, ids: Mapping[str, str], among: str = "[has|does not have]") -> Meaning:
    return replace(_own(noun, list_of(TEXT), ids), among=f"{{who}} {among} {{what}}")


def _owned(names: Mapping[str, str]) -> dict[str, Meaning]:
    return {id: _own(name) for id, name in names.items()}


def _labelled(names: Mapping[str, str]) -> dict[str, Meaning]:
    return {
        id: Meaning(f"{{who}}'s “{name}”", f"“{name}” [applies|does not apply] to {{who}}")
        for id, name in names.items()
    }


def glossary_of(rules: "WarbandRules", base: Glossary) -> Glossary:
    items = {id: item.name for id, item in rules.items.items()}
    lists = [*(band.fighters for band in rules.warbands.values()), rules.hirelings, rules.other_fighters]
    fighters = {id: kind.name for each in lists for id, kind in each.items()}
    tags = {id: _is(name) for id, name in rules.tags.items()}
    shared = _labelled(rules.modifiers) | _labelled(rules.marks) | tags
    shared |= {"name": _own("name", TEXT), "gear": _listing("equipment", items)}
    shared["effects"] = _listing("effects", {})
    known = {id: spell.name for lore in rules.lores.values() for id, spell in lore.spells.items()}
    spells = _listing("spells", known, "[knows|does not know]")
    traits = _listing("traits", rules.tags, "[counts|does not count] as")
    facts = {
        "warrior": _yielding_warrior(rules)
        | _owned({id: figure.name for id, figure in rules.warrior_figures.items()})
        | shared
        | _owned(rules.characteristics)
        | _warrior(rules, fighters)
        | {"spells": spells},
        "warband": {"max_heroes": Meaning("the most $heroes that {who} may have")}
        | {"starting_gold": _own("starting gold"), "type_tags": traits}
        | _owned({id: figure.name for id, figure in rules.figures.items()})
        | shared
        | _owned(rules.resources)
        | _warband(rules, fighters),
        "item": _yielding_item(rules) | tags | _item(rules, items),
        "effect": {name: _own(name, TEXT) for name in ("name", "kind", "tag")}
        | {"times": _own("times left"), "bearer": _own("bearer", "warrior")},
        "opponent": {name: _own(name, TEXT) for name in ("id", "name", "leader", "kin")}
        | {"warband": Meaning(clause="{who} [is|is not] in the campaign", kind=TEXT)}
        | dict.fromkeys(("tags", "type_tags"), traits)
        | {"fighters": _listing("fighters", fighters, INCLUDES), "gear": shared["gear"], "spells": spells},
        "battle": {
            "result": Meaning("won, drew or lost", kind=TEXT),
            "won": Meaning(clause="the $warband [won|did not win]"),
            "against": Meaning("the enemy", kind=TEXT),
            "rating_gap": Meaning("how far the $warband's $rating is below the enemy's"),
            "treasure": Meaning("what was picked up in the $battle"),
            "scenario": Meaning("the scenario", kind=TEXT),
            "district": Meaning("the district", kind=TEXT),
            "gold": Meaning("the gold won in the $battle"),
            "downed": Meaning("the ranks and traits of the enemies put out of action", kind=list_of(TEXT)),
            "warriors": _own("warriors", ""),
            "opponents": _own("opponents", ""),
            "awards": _own("awards", ""),
        },
        "profile": _owned(rules.characteristics),
        "awards": {id: Meaning(f"{award.amount} (unless the scenario differs)") for id, award in rules.awards.items()},
        "resource_names": {id: Meaning(word, kind=TEXT) for id, word in rules.resources.items()},
    }
    names = NAMES | {name: Meaning(noun, kind=kind, in_runs=True) for name, (noun, kind) in IN_RUNS.items()}
    names["found_in_campaign"] = Meaning("the $artefacts already found", "", list_of(TEXT), items, in_runs=True)
    names, facts = _in_terms(rules, names), {kind: _in_terms(rules, each) for kind, each in facts.items()}
    return Glossary(base.names | names, facts | base.facts, base.phrases, rules.terms)


def _in_terms(rules: "WarbandRules", meanings: Mapping[str, Meaning]) -> dict[str, Meaning]:
    return {
        id: replace(m, noun=rules.terms.fill(m.noun), clause=rules.terms.fill(m.clause)) for id, m in meanings.items()
    }


def _yielding_warrior(rules: "WarbandRules") -> dict[str, Meaning]:
    special = {id: rule.name for id, rule in rules.special_rules.items()}
    return {
        "promoted": _is("a promoted henchman"),
        "persona": _is("one of the Dramatis Personae"),
        "special_rules": _listing("special rules", special),
        "treasure_cost": _own("fee in treasure"),
        "treasure_upkeep": _own("upkeep in treasure"),
        "willing": _is("willing to work for the $warband"),
        "may_search": Meaning(clause="{who} [may|may not] still search for a rare item"),
    }


def _yielding_item(rules: "WarbandRules") -> dict[str, Meaning]:
    return {
        "rarity": Meaning("{who}'s rarity", "{who} [is|is not] rare"),
        "hands": Meaning("the hands that {who} takes"),
        "keywords": _listing("keywords", {id: keyword.name for id, keyword in rules.keywords.items()}),
        "bound": _is("part of its bearer"),
    }


def _warrior(rules: "WarbandRules", fighters: Mapping[str, str]) -> dict[str, Meaning]:
    return {
        "type": _own("type", TEXT, fighters),
        "title": _own("title", TEXT),
        "race": _own("race", TEXT, {id: id.replace("-", " ") for id in rules.maximums}),
        "count": _own("number of models"),
        "alive": _is("alive"),
        "able": _is("able"),
        "hero": _is("$a_hero"),
        "henchman": _is("a henchman"),
        "hired": _is("a hired sword"),
        "leader": _is("the leader"),
        "born_leader": _is("of the type that leads"),
        "experience": _own("$experience"),
        "points": _own("points"),
        "tier": _own("tier", TEXT),
        "allied": _is("an ally"),
        "cost": _own("cost to hire"),
        "paid": Meaning("what was paid for {who}", "{who} [was|was not] paid for"),
        "learns": Meaning(clause="{who} [can|cannot] gain $experience"),
        "due": Meaning("{who}'s advances due", "{who} [has an|has no] advance due"),
        "can_raise": _listing("characteristics that can still rise", rules.characteristics, "[can still|cannot] raise"),
        "natural": _own("unaided profile", "profile"),
        "skills": _listing("skills", {id: skill.name for id, skill in rules.skills.items()}),
        "learned_from": _own("$skills, by their lists", list_of(TEXT), rules.skill_lists),
        "lores": _listing("lores", {id: lore.name for id, lore in rules.lores.items()}, "[casts|does not cast]"),
        "wizard": _is("a wizard"),
        "spells_due": _own("spells still to be rolled"),
        "items": _own("items", ITEMS),
        "own_rating": _own("fixed $rating"),
        "has_own_rating": _is("of a type with a fixed $rating"),
        "upkeep": Meaning("{who}'s upkeep", "{who} [has|has no] upkeep"),
    }


def _warband(rules: "WarbandRules", fighters: Mapping[str, str]) -> dict[str, Meaning]:
    return {
        "type": _own("type", TEXT, {id: band.name for id, band in rules.warbands.items()}),
        "founding": _is("being founded"),
        "size": _own("size"),
        "room": Meaning("the room left in {who}", "{who} [has|has no] room"),
        "room_for_hero": Meaning(clause="{who} [has|has no] room for $a_hero"),
        "perks_due": Meaning("{who}'s perks still to pick", "{who} [has|has no] perks to pick"),
        "size_band": _own("size band"),
        "fighters": _listing("fighters", fighters, INCLUDES),
        "number": _own("number", "", fighters),
    }


def _item(rules: "WarbandRules", items: Mapping[str, str]) -> dict[str, Meaning]:
    return {
        "name": _own("name", TEXT),
        "type": _own("type", TEXT, items),
        "category": _own("category", TEXT, {id: category.name for id, category in rules.categories.items()}),
        "cost": _own("list price"),
        "counts_as": _own("kind", TEXT, items),
        "paid": Meaning("what was paid for {who}", "{who} [was|was not] paid for"),
        "issued": _is("the sponsor's"),
        "spare": _is("a second of its kind"),
        "strength": _own("Strength"),
        "save": Meaning("{who}'s armour save", "{who} [gives a|gives no] save"),
        "bearer": _own("bearer", "warrior"),
    }
