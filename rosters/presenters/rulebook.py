"""The sections of the rules pages that a game with warbands adds."""

from collections.abc import Collection, Iterator, Sequence

from campaign.engine.expressions.parsing import Expression
from campaign.engine.prose.expressions import capital, listed
from campaign.engine.prose.points import Point, reads_well
from campaign.engine.prose.steps import Words
from campaign.rulebook.articles import Article, Grid, section
from rosters.rules import access
from rosters.schema.fighters import FighterType, Perks
from rosters.schema.items import ItemRule
from rosters.schema.prose import lasting, profile_of, rules_of, trait_points
from rosters.schema.sections import WarbandRules
from rosters.schema.traits import Limit

ROLES = {"hero": "$Hero", "henchman": "Henchmen", "hired": "Hired sword"}


def _facts(words: Words, *pairs: tuple[str, object]) -> list[tuple[str, str]]:
    return [(words.pack.terms.fill(label), str(value)) for label, value in pairs if value]


def _limits(words: Words, limits: Sequence[Limit]) -> list[Point]:
    return [Point(words.sentence(limit.says)) for limit in limits]


def _bands(rules: WarbandRules, ids: Collection[str]) -> str:
    """Whichever is shorter to say: these, or all but the others. Nothing, if it is all of them."""
    others = [band.name for id, band in rules.warbands.items() if id not in ids]
    if len(others) >= len(ids):
        return ", ".join(sorted(rules.warbands[id].name for id in ids))
    return f"All but {', '.join(sorted(others))}" if others else ""


def _price(cost: int, dice: Expression | None) -> str:
    return f"{cost}{f'+{dice}' if dice else ''} gold"


@section("items", "Items and prices", 20)
def items(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    order = list(rules.categories)
    for id, item in sorted(rules.items.items(), key=lambda each: (order.index(each[1].category), each[1].name)):
        rarity = f"Rare {item.rarity}" if item.rarity else "Common"
        facts = _facts(
            words,
            ("Availability", rarity if item.for_sale else "Not at the trading post"),
            ("Also called", ", ".join(item.also_called)),
            ("Counts as", item.counts_as and rules.items[item.counts_as].name),
            ("Open to those who may have", listed([rules.items[id].name for id in item.listed_with], "or")),
            ("Profile", " · ".join(profile_of(rules, item))),
            ("Save", item.save and f"{item.save}+"),
            ("Sells for", item.sells_for and words.so_many(words.value(item.sells_for), "gold")),
            ("Sold to", _bands(rules, [each[0] for each in rules.warbands.items() if access.is_for(item, *each)])),
        )
        price = _price(item.cost, item.cost_dice) if item.cost or item.for_sale else ""
        group = rules.categories[item.category].name
        yield Article(("items", id), item.name, price, item.text, group, facts=facts, points=_item_points(words, item))


def _item_points(words: Words, item: ItemRule) -> list[Point]:
    known = rules_of(words).keywords
    points = [Point(f"{known[id].name}: {known[id].text}", kind="written") for id in item.keywords]
    points += trait_points(item, words) + _limits(words, item.limits)
    for terms in item.terms:
        price = "" if terms.cost is None else _price(terms.cost, terms.cost_dice)
        rarity = "" if terms.rarity is None else f"Rare {terms.rarity}" if terms.rarity else "Common"
        point = Point(f"If {words.condition(terms.if_)}: {', '.join(filter(None, [price, rarity]))}.")
        points += [point] if reads_well([point]) or not item.text else []
    flags = {
        "Henchmen may carry it.": item.for_henchmen,
        "It stays with its bearer.": item.fixed,
        "There is only one in a campaign.": item.unique,
        "It cannot be sold.": not item.sellable,
        "It works from the stash.": item.works_in_stash,
    }
    points += [Point(text) for text, holds in flags.items() if holds]
    return points + (words.headed("When used", words.call(item.use, {})) if item.use else [])


def _special_rules(rules: WarbandRules, ids: Sequence[str]) -> list[Point]:
    return [Point(f"{rules.special_rules[id].name}: {rules.special_rules[id].text}", kind="written") for id in ids]


def _employers(rules: WarbandRules, path: tuple[str, ...], kind: FighterType) -> str:
    if path[0] not in ("hired_swords", "dramatis_personae"):
        return ""
    return _bands(rules, [id for id, band in rules.warbands.items() if access.works_for(path[1], kind, id, band)])


def _fighter(words: Words, path: tuple[str, ...], kind: FighterType) -> Article:
    rules = rules_of(words)
    most = "any number" if kind.max is None else f"up to {kind.max}"
    number = str(kind.min) if kind.min == kind.max else f"at least {kind.min}, {most}" if kind.min else most
    kits = ["; or ".join(listed([rules.items[id].name for id in kit]) for kit in kind.kits)] if kind.kits else []
    facts = _facts(
        words,
        (ROLES[kind.role], number + (", leads the warband" if kind.leader else "") if kind.role != "hired" else ""),
        ("Upkeep", kind.upkeep.constant != 0 and words.so_many(words.value(kind.upkeep), "gold")),
        ("Upkeep", kind.treasure_upkeep and f"{kind.treasure_upkeep} {rules.resources.get('treasure')}"),
        ("$Rating", kind.rating is not None and str(kind.rating)),
        ("Starting $experience", kind.experience),
        (
            "Advances",
            rules.terms.fill(
                {0: "gains no $experience", 1: ""}.get(kind.pace, f"need {kind.pace} times the $experience")
            ),
        ),
        ("$Skill lists", ", ".join(rules.skill_lists[id] for id in kind.skill_lists)),
        ("Has", ", ".join([*(rules.skills[id].name for id in kind.skills), *(rules.tags[id] for id in kind.tags)])),
        ("Magic", kind.lore and rules.lores[kind.lore].name),
        ("Equipment", ", ".join([*(rules.items[id].name for id in kind.items), *kits])),
        ("Never takes", ", ".join(rules.categories[id].name for id in kind.barred_gear)),
        ("Hired by", _employers(rules, path, kind)),
    )
    ids = [id for id in rules.characteristics if id in kind.profile]
    grids = (
        [Grid("Profile", ids, [[f"{kind.profile[id]}{rules.scale(id).suffix}" for id in ids]], headed=False)]
        if ids
        else []
    )
    points = _special_rules(rules, kind.special_rules) + trait_points(kind, words)
    points += _limits(words, [*kind.limits, *([] if kind.text else kind.hire_limits)])  # which read as refusals
    if kind.engaged_by:
        points += words.headed("To hire", words.call(kind.engaged_by, {}))
    if kind.equipment:
        points.append(
            Point(f"Buys from the list “{_title(kind.equipment)}”.", link=("equipment_lists", kind.equipment))
        )
    elif kind.role != "hired" and rules.equipment_lists:
        points.append(Point("Has no equipment list, so can never be given weapons or armour."))
    fee = f"{kind.treasure_cost} {rules.resources.get('treasure')}" if kind.treasure_cost else f"{kind.cost} gold"
    price = fee if kind.for_hire else "Not for hire"
    return Article(path, kind.name, price, kind.text, facts=facts, grids=grids, points=points)


def _perks(words: Words, perks: Perks) -> str:
    return f"{perks.pick} of {listed([words.sentence(rules_of(words).effects[id].name) for id in perks.among])}"


def _title(id: str) -> str:
    return capital(id.replace("-", " ").replace("_", " "))


@section("warbands", "$Warbands", 30, paged=True)
def warbands(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    for id, band in sorted(rules.warbands.items(), key=lambda each: each[1].name):
        facts = _facts(
            words,
            ("Grade", band.grade and rules.grades[band.grade]),
            ("Starts with", listed([f"{amount} {rules.resources[each]}" for each, amount in band.purse.items()])),
            ("$Heroes", band.max_heroes < band.max_size and f"up to {band.max_heroes}"),
            (band.perks.name if band.perks else "", band.perks and _perks(words, band.perks)),
            ("Counts as", ", ".join(rules.tags[tag] for tag in band.tags)),
            ("Chooses to be", listed([rules.tags[tag] for tag in band.alignments], "or")),
        )
        yield Article(
            ("warbands", id),
            band.name,
            f"{band.min_size}–{band.max_size} models",
            band.text,
            facts=facts,
            points=_special_rules(rules, band.special_rules) + trait_points(band, words) + _limits(words, band.limits),
            parts=[_fighter(words, ("warbands", id, "fighters", key), kind) for key, kind in band.fighters.items()],
        )


@section("equipment_lists", "Equipment lists", 32, paged=True)
def equipment_lists(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    for id, listings in sorted(rules.equipment_lists.items()):
        facts = [
            (
                rules.items[item].name,
                f"{each.cost} gold{', Heroes only' * each.heroes_only}{', at founding only' * each.founding_only}",
            )
            for item, each in listings.items()
        ]
        yield Article(("equipment_lists", id), _title(id), f"{len(facts)} items", facts=facts)


@section("hired_swords", "Hired swords", 34)
def hired_swords(words: Words) -> Iterator[Article]:
    kinds = sorted(rules_of(words).hired_swords.items(), key=lambda each: each[1].name)
    return (_fighter(words, ("hired_swords", id), kind) for id, kind in kinds)


@section("dramatis_personae", "Dramatis Personae", 35)
def dramatis_personae(words: Words) -> Iterator[Article]:
    kinds = sorted(rules_of(words).dramatis_personae.items(), key=lambda each: each[1].name)
    return (_fighter(words, ("dramatis_personae", id), kind) for id, kind in kinds)


@section("battle_scenarios", "Scenarios", 15, paged=True)
def battle_scenarios(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    for id, scenario in rules.battle_scenarios.items():
        points = [Point(f"{label}. {text}", kind="written") for label, text in scenario.briefing]
        points += [Point(f"{rules.awards[award].name}: {amount}.") for award, amount in scenario.awards.items()]
        for objective in scenario.objectives.values():
            earns = {rules.terms.experience: objective.experience, rules.resources.get("treasure"): objective.treasure}
            paid = [
                Point(f"{amount} {what}{' each' * (objective.most > 1)}.") for what, amount in earns.items() if amount
            ]
            points += words.headed(
                objective.name, [*paid, *words.summed_up(objective.in_words, words.steps(objective.do))]
            )
        points += words.headed("The winner", words.summed_up(scenario.in_words, words.steps(scenario.winnings)))
        brief, path = f"{scenario.players} players", ("battle_scenarios", id)
        yield Article(path, scenario.name, brief, group=scenario.group, points=points, ruling=scenario.ruling)


@section("districts", "The city map", 17)
def districts(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    if not rules.districts:
        return
    city = rules.city_map
    points = words.branch("A controller who wins", city.defended) + words.branch(
        "In a contested district", city.contested
    )
    off = "" if rules.on_the_map else "An organiser can switch this on, under Set up the season."
    yield Apart(("city_map",), "How the map is played", text=off, points=words.summed_up(city.in_words, points))
    for id, district in sorted(rules.districts.items(), key=lambda each: each[1].name):
        near = [each.name for key, each in rules.districts.items() if id in each.links or key in district.links]
        brief = "Gate" if district.gate else "Hard fought" * district.hard_fought
        points = words.headed("The winner", words.summed_up(district.in_words, words.steps(district.winnings)))
        text = words.sentence(district.benefit.text) if district.benefit else ""
        facts = [("Next to", ", ".join(sorted(near)))]
        yield Article(("districts", id), district.name, brief, text, facts=facts, points=points)


@section("combat", "Combat charts", 16)
def combat(words: Words) -> Iterator[Article]:
    def grid(name: str, corner: str, chart: list[list[int]]) -> Grid:
        rows = [[str(score), *(str(n) if n < 7 else "–" for n in line)] for score, line in enumerate(chart, 1)]
        return Grid(name, [corner, *map(str, range(1, len(chart[0]) + 1))], rows)

    if charts := rules_of(words).combat:
        grids = [
            grid("To hit, by the defender's WS", "WS", charts.melee_hit),
            grid("To wound, by Toughness", "S", charts.wound),
        ]
        facts = [("To hit with a shot, by BS from 1", ", ".join(map(str, charts.shooting_hit)))]
        facts.append(("Added to a save, by Strength from 1", ", ".join(map(str, charts.save_modifiers))))
        yield Article(("combat",), "To hit and to wound", facts=facts, grids=grids)


@section("keywords", "Keywords", 21)
def keywords(words: Words) -> Iterator[Article]:
    for id, keyword in sorted(rules_of(words).keywords.items(), key=lambda each: each[1].name):
        yield Article(("keywords", id), keyword.name, text=keyword.text)


@section("special_rules", "Special rules", 41)
def special_rules(words: Words) -> Iterator[Article]:
    for id, rule in sorted(rules_of(words).special_rules.items(), key=lambda each: each[1].name):
        yield Article(("special_rules", id), rule.name, text=rule.text)


@section("other_fighters", "Other $fighters", 36)
def other_fighters(words: Words) -> Iterator[Article]:
    return (_fighter(words, ("other_fighters", id), kind) for id, kind in rules_of(words).other_fighters.items())


@section("skills", "$Skills", 40)
def skills(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    order = list(rules.skill_lists)
    for id, skill in sorted(rules.skills.items(), key=lambda each: order.index(each[1].list_)):
        points = trait_points(skill, words) + _limits(words, skill.limits)
        yield Article(("skills", id), skill.name, "", skill.text, rules.skill_lists[skill.list_], points=points)


@section("lores", "Spells and prayers", 45, paged=True)
def lores(words: Words) -> Iterator[Article]:
    for id, lore in rules_of(words).lores.items():
        spells = [
            Article(
                ("lores", id, "spells", key),
                spell.name,
                str(face if spell.face is None else spell.face),
                spell.text,
                facts=[("Difficulty", str(spell.difficulty or "always works"))],
            )
            for face, (key, spell) in enumerate(lore.spells.items(), 1)
        ]
        yield Article(("lores", id), lore.name, f"D{max(int(spell.brief) for spell in spells)}", parts=spells)


@section("effects", "Lasting effects", 50)
def effects(words: Words) -> Iterator[Article]:
    for id, effect in rules_of(words).effects.items():
        points = [*trait_points(effect, words), Point(lasting(effect, words))]
        name, text = words.sentence(effect.name), words.sentence(effect.text)
        yield Article(("effects", id), name, capital(effect.kind), text, points=points)


@section("sale", "The sale table", 25)
def sale(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    if table := rules.sale:
        starts = [1, *(largest + 1 for largest in table.bands)]
        sizes = [*(f"{start}–{end}" for start, end in zip(starts, table.bands, strict=False)), f"{starts[-1]}+"]
        rows = [[str(amount), *map(str, prices)] for amount, prices in enumerate(table.prices, 1)]
        word = rules.resources.get("treasure", "treasure")
        text = f"The gold that {word} fetches, by how much is sold and by the size of the warband."
        yield Article(("sale",), f"Selling {word}", text=text, grids=[Grid("Warband size", ["Sold", *sizes], rows)])


@section("figures", "$Rating, limits and numbers", 60)
def figures(words: Words) -> Iterator[Article]:
    rules = rules_of(words)
    for key, whose, own in (
        ("figures", "$Warband", rules.figures),
        ("warrior_figures", "$Warrior", rules.warrior_figures),
    ):
        for id, figure in own.items():
            points = words.summed_up(figure.in_words, [Point(f"{capital(words.value(figure.value))}.")])
            yield Apart((key, id), f"{rules.terms.fill(whose)}: {figure.name}", text=figure.text, points=points)
    if rules.warrior_limits:
        yield Apart(
            ("warrior_limits",),
            rules.terms.fill("What $a_warrior may carry"),
            points=_limits(words, rules.warrior_limits),
        )
    if rules.skill_limits:
        yield Apart(
            ("skill_limits",), rules.terms.fill("What $a_warrior may learn"), points=_limits(words, rules.skill_limits)
        )
    steps = [(rules.terms.fill(ROLES[role]), ", ".join(map(str, each))) for role, each in rules.thresholds.items()]
    ids = list(rules.characteristics)
    rows = [[_title(race), *(str(most.get(id, "–")) for id in ids)] for race, most in rules.maximums.items()]
    others = [
        Apart(("thresholds",), rules.terms.fill("$Experience for each advance"), facts=steps),
        Apart(("awards",), "Awards", facts=[(award.name, str(award.amount)) for award in rules.awards.values()]),
        Apart(("maximums",), "Maximum characteristics", grids=[Grid("By race", ["Race", *ids], rows)] if rows else []),
        Apart(("numbers",), "Numbers", facts=[(_title(id), str(number)) for id, number in rules.numbers.items()]),
    ]
    yield from (article for article in others if article.facts or article.grids)


class Apart(Article):
    """One of several small sections of the pack that share a page, so its id must say which."""

    @property
    def id(self) -> str:
        return "-".join(self.path)

    @property
    def anchor(self) -> str:
        return f"rule-{self.id}"


SECTIONS = (
    *(
        battle_scenarios,
        districts,
        combat,
        items,
        keywords,
        sale,
        warbands,
        equipment_lists,
        hired_swords,
        dramatis_personae,
    ),
    *(other_fighters, skills, special_rules, lores, effects, figures),
)
