"""The sections that every game has."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from campaign.engine.odds import pool_odds, set_odds, ways
from campaign.engine.packs.steps import Step, rules_within
from campaign.engine.packs.tables import Row, Table, bounds, covers, row_at
from campaign.engine.prose.expressions import capital
from campaign.engine.prose.points import Point
from campaign.engine.prose.steps import Words
from campaign.engine.verbs.rolls import outcome_of
from campaign.rulebook.articles import Article, Grid, section

POOLS = range(1, 7)


def percent(chance: Fraction) -> str:
    return f"{float(chance * 100):.{3 if chance >= Fraction(1, 100) else 2}g}%"


@section("tables", "Tables", 10, paged=True)
def tables(words: Words) -> Iterator[Article]:
    steps = [step for step in rules_within(words.pack.procedures) if isinstance(step, Step)]
    totalled, free = {step.totalled_in() for step in steps}, {step.open_to_choice_in() for step in steps}
    for id, table in sorted(words.pack.tables.items(), key=lambda item: (-len(item[1].rows), item[1].name)):
        rows = [_row(words, id, table, row, id in totalled, id in free) for row in table.rows]
        brief = f"{f'{table.dice} · ' if table.dice else ''}{len(rows)} result{'s' * (len(rows) != 1)}"
        yield Article(("tables", id), table.name, brief, table.text, ruling=table.ruling, parts=rows)


def _row(words: Words, id: str, table: Table, row: Row, totalled: bool, free: bool) -> Article:
    roll, multiple = row.roll.replace("-", "–"), not bounds(row.roll)
    article = Article(("tables", id, "rows", row.roll), row.name or roll, roll if row.name else "", ruling=row.ruling)
    told = words.sentence(row.text)
    article.text, article.points = "" if row.in_words and "[" in told else told, outcome_of(row, words)
    if table.dice:
        counts = ways(table.dice)
        own = sum(count for total, count in counts.items() if covers(row.roll, total))
        article.facts = [("Odds", f"{own} in {counts.total()} ({percent(Fraction(own, counts.total()))})")]
    elif multiple:
        article.faces = [int(face) for face in row.roll.split()]
        size, longest = len(article.faces), not row_at(table.rows, f"{row.roll} {article.faces[0]}")
        odds = {n: set_odds(n, size, longest) if free else pool_odds(n)[0].get(row.roll, Fraction()) for n in POOLS}
        article.grids = _by_pool(odds)
    elif totalled:
        chances = {dice: [p for total, p in pool_odds(dice)[1].items() if covers(row.roll, total)] for dice in POOLS}
        article.grids = _by_pool({dice: sum(each, Fraction()) for dice, each in chances.items()})
    return article


def _by_pool(chances: Mapping[int, Fraction]) -> list[Grid]:
    possible = {dice: chance for dice, chance in chances.items() if chance}
    columns = [f"{dice} {'die' if dice == 1 else 'dice'}" for dice in possible]
    rows = [[percent(chance) for chance in possible.values()], [str(chance) for chance in possible.values()]]
    return [Grid("Odds by dice rolled, before any re-roll", columns, rows, headed=False)] if possible else []


@section("sequences", "The sequence of play", 5, paged=True)
def sequences(words: Words) -> Iterator[Article]:
    for id, stages in words.pack.sequences.items():
        if id in ("rehearsal", "by-hand"):  # the product's own tools, which no player goes through
            continue
        parts = [
            Article(
                ("sequences", id, key),
                f"{place}. {stage.name}",
                points=[point for run in stage.run for point in words.call(run, {})],
            )
            for place, (key, stage) in enumerate(stages.items(), 1)
        ]
        yield Article(
            ("sequences", id),
            capital(words.pack.terms.get(id.replace("-", "_"), id)),
            f"{len(parts)} step{'s' * (len(parts) != 1)}",
            parts=parts,
        )


@section("procedures", "Procedures", 90, paged=True)
def procedures(words: Words) -> Iterator[Article]:
    for id in sorted(words.pack.procedures, key=words.procedure_name):
        procedure = words.pack.procedures[id]
        points = [] if procedure.text else words.steps(procedure.do) or [Point("Nothing happens in this setting.")]
        name = words.procedure_name(id)
        yield Article(("procedures", id), name, "", procedure.text, points=points, working=not procedure.text)


@section("rulings", "Our rulings", 80)
def rulings(words: Words) -> Iterator[Article]:
    for id, ruling in words.pack.rulings.items():
        yield Article(("rulings", id), ruling.about, ruling=ruling.text)


SECTIONS = (tables, sequences, procedures, rulings)
