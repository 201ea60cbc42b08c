import random
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from campaign.audit.fairness import Tally, chance_of_count, chance_of_total, oddity
from campaign.audit.luck import count_faces
from campaign.engine.story import Line
from tests.support.club_night import down
from tests.support.witnesses import Table, roll


@pytest.mark.parametrize(("count", "tail"), [(25, range(25, 61)), (2, range(3)), (0, [0]), (60, [60])])
def test_a_faces_chance_is_the_binomial_tail(count, tail):
    exact = 2 * sum(Fraction(comb(60, hits) * 5 ** (60 - hits), 6**60) for hits in tail)
    assert chance_of_count(count, 60) == pytest.approx(float(exact), rel=1e-9, abs=0)


def test_the_chance_of_a_total_is_never_understated_where_it_could_accuse():
    ways = Counter({0: 1})
    for _ in range(60):
        ways = sum((Counter({total + face: n for total, n in ways.items()}) for face in range(1, 7)), Counter())
    for total in range(245, 361):
        assert chance_of_total(total, 60) >= 2 * sum(n for each, n in ways.items() if each >= total) / 6**60


def test_fair_leagues_are_seldom_accused():
    dice = random.Random(1)

    def tally():
        faces = Counter(dice.choices(range(6), k=60))
        return Tally([faces[face] for face in range(6)])

    accused = sum(any(oddity(tally(), 10) for _ in range(10)) for _ in range(300))
    assert accused <= 6


@pytest.mark.parametrize(
    ("counts", "tallies", "verdict"),
    [
        ([0, 0, 0, 0, 0, 59], 1, ""),
        ([10] * 6, 1, ""),
        ([30, 30, 30, 30, 30, 90], 20, "more sixes"),
        ([0, 30, 24, 22, 22, 22], 20, "fewer ones"),
        ([70, 80, 90, 110, 120, 130], 20, "higher rolls"),
        ([8, 8, 7, 7, 22, 8], 1, "more fives"),
        ([8, 8, 7, 7, 22, 8], 20, ""),
    ],
)
def test_verdicts(counts, tallies, verdict):
    assert oddity(Tally(counts), tallies) == verdict


def test_which_dice_count(table):
    def log(*lines, **more):
        return table.write(table.player, "explore", lines=lines, **more)

    log(roll(1, 1), roll(2, source="app"), roll(5, expression="D3", total=3))
    log(roll(6, restricted=True), roll(6, sides=[10]), Line("dice", sides=[6], faces=[6]))
    log(roll(6), audience=table.halberds.uuid)
    table.write(table.player, "undo", cancels=[log(roll(6))])
    table.write(table.player, "explore", "A rule allows a re-roll", cancels=[log(roll(3))])
    other = Table("Elsewhere", prefix="2")
    other.throw()
    seat = table.player.uuid
    assert count_faces(table.campaign) == {(seat, "table"): [2, 0, 1, 0, 1, 0], (seat, "app"): [0, 1, 0, 0, 0, 0]}


def test_each_die_of_a_post_battle_counts_once(night):
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("won", down(ann["Mara"]))
    ann.tap([2, 2])
    ann.tap([5, 5])
    ann.pick("Take the medallion")
    ann.tap([4])
    assert count_faces(night.campaign) == {(ann.member.uuid, "table"): [0, 2, 0, 1, 2, 0]}


def test_the_page_keeps_players_and_sources_apart(table):
    assert "No dice have been rolled" in table.get(table.rival, "luck").text
    table.write(table.player, "explore", lines=[roll(*[6] * 60), roll(*[1, 2, 3, 4, 5, 6] * 10, source="app")])
    table.write(table.rival, "explore", lines=[roll(*[6] * 12)])
    _, pieter, rosa, _ = table.get(table.third, "luck").text.split("<h2>")[1:]
    app, tapped = pieter.split("table dice")
    assert ("<b>3.50</b>" in app, "In line with fair dice" in app) == (True, True)
    assert ("<b>6.00</b>" in tapped, "Unusual" in tapped) == (True, True)
    assert ("Too few to say" in rosa, "Unusual" in rosa) == (True, False)
