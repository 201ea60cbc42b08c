"""The sections of the rules pages that expeditions add, or tell in their own way."""

from collections.abc import Iterator

from campaign.engine.prose.expressions import capital, listed
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.rulebook.articles import Article, Grid, section
from exploration.expeditions.rules.schema import ExpeditionRules, ImpulseChart, Troop
from rosters.presenters.rulebook import Apart
from rosters.schema.prose import trait_points


def _rules(words: Words) -> ExpeditionRules:
    assert isinstance(words.pack, ExpeditionRules)
    return words.pack


def _ruling(rules: ExpeditionRules, id: str) -> str:
    return rules.rulings[id].text if id in rules.rulings else ""


def _troop(words: Words, path: tuple[str, ...], troop: Troop) -> Article:
    rules = _rules(words)
    facts = [
        ("Tier", rules.tiers[troop.tier].name),
        ("Abilities", ", ".join([*(rules.skills[id].name for id in troop.skills), *troop.abilities])),
        ("Sponsor's gear", ", ".join(rules.items[id].name for id in troop.items)),
    ]
    ids = [id for id in rules.characteristics if id in troop.profile]
    grids = [Grid("Profile", ids, [[str(troop.profile[id]) for id in ids]], headed=False)] if ids else []
    known, points = [fact for fact in facts if fact[1]], trait_points(troop, words)
    return Article(path, troop.name, f"{troop.cost} Rep", troop.text, facts=known, grids=grids, points=points)


@section("warbands", "Sponsors and troops", 30, paged=True)
def sponsors(words: Words) -> Iterator[Article]:
    rules = _rules(words)
    for id, sponsor in rules.warbands.items():
        purse = listed([f"{amount} {rules.resources[each]}" for each, amount in sponsor.purse.items()])
        ready_made = ", ".join(sponsor.fighters[each.type].name for each in sponsor.ready_made)
        yield Article(
            ("warbands", id),
            sponsor.name,
            f"{len(sponsor.fighters) or 'no'} troop{'s' * (len(sponsor.fighters) != 1)} listed",
            sponsor.text,
            facts=[fact for fact in [("Starts with", purse), ("Ready-made", ready_made)] if fact[1]],
            points=trait_points(sponsor, words),
            ruling=_ruling(rules, "troops"),
            parts=[_troop(words, ("warbands", id, "fighters", key), each) for key, each in sponsor.fighters.items()],
        )


@section("tiers", "Troop ratios", 28)
def tiers(words: Words) -> Iterator[Article]:
    rules = _rules(words)
    rows = [
        [tier.name, *(f"{ratio} to 1" if ratio else "any number" for ratio in (tier.ratio, tier.allied_ratio))]
        for tier in sorted(rules.tiers.values(), key=lambda tier: tier.rank)
    ]
    grid = Grid("Own-list models needed for each", ["Tier", "Own list", "Allied"], rows)
    yield Article(("tiers",), "Troop ratios", grids=[grid], ruling=_ruling(rules, "ratios"))


@section("scenarios", "Scenarios", 7)
def scenarios(words: Words) -> Iterator[Article]:
    rules = _rules(words)
    for id, scenario in rules.scenarios.items():
        table = Point(f"Encounters: “{rules.tables[scenario.encounters].name}”.", link=("tables", scenario.encounters))
        yield Article(("scenarios", id), scenario.name, text=scenario.text, points=[table])


@section("actions", "Recording at the table", 8)
def actions(words: Words) -> Iterator[Article]:
    for id, action in _rules(words).actions.items():
        yield Article(("actions", id), action.name, text=action.text, points=words.call(action.run, {}))


def chart_grid(chart: ImpulseChart) -> Grid:
    speeds = range(1, chart.fastest + 1)
    rows = [
        [str(impulse), *(str(chart.action(speed, impulse) or "–") for speed in speeds)] for impulse in chart.impulses
    ]
    return Grid("Which action each speed (across) takes in each impulse (down)", ["Impulse", *map(str, speeds)], rows)


@section("impulses", "The impulse chart", 55)
def impulses(words: Words) -> Iterator[Article]:
    chart = _rules(words).impulses
    text = (
        "An optional, slower way to take turns, which spreads each side's actions over the turn. In each impulse "
        "the fastest go first, and of those the highest Initiative. Each declares an intent, and may try it on a "
        f"D6 of {chart.acts_on} or more."
    )
    yield Article(("impulses",), "The impulse chart", text=text, grids=[chart_grid(chart)], ruling=chart.ruling)


@section("figures", "$Ratings, limits and numbers", 60)
def figures(words: Words) -> Iterator[Article]:
    rules = _rules(words)
    for key, whose in (("figures", "Team"), ("warrior_figures", "Member")):
        for id, figure in getattr(rules, key).items():
            points = words.summed_up(figure.in_words, [Point(f"{capital(words.value(figure.value))}.")])
            yield Apart(
                (key, id), f"{whose}: {figure.name}", text=figure.text, points=points, ruling=_ruling(rules, id)
            )
    if limits := [Point(words.sentence(limit.says)) for limit in rules.warrior_limits]:
        yield Apart(("warrior_limits",), "What a member may carry", points=limits)
    numbers = [(capital(id.replace("_", " ")), str(number)) for id, number in rules.numbers.items()]
    yield Apart(("numbers",), "Numbers", facts=numbers)


SECTIONS = (sponsors, tiers, scenarios, actions, impulses, figures)
