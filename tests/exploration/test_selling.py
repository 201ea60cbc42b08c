import pytest

from tests.support.scripted_warbands import Band, mercenaries

# By the smallest and largest size of each band: the price of 1 to 8 shards.
PRICES = {
    (1, 3): [45, 60, 75, 90, 110, 120, 145, 155],
    (4, 6): [40, 55, 70, 80, 100, 110, 130, 140],
    (7, 9): [35, 50, 65, 70, 90, 100, 120, 130],
    (10, 12): [30, 45, 60, 65, 80, 90, 110, 120],
    (13, 15): [30, 40, 55, 60, 70, 80, 100, 110],
    (16, 20): [25, 35, 50, 55, 65, 70, 90, 100],
}


def of_size(size, treasure=1):
    return Band("reikland", ("warrior", size), gold=0, treasure=treasure)


@pytest.mark.parametrize(("size", "prices"), [(size, prices) for sizes, prices in PRICES.items() for size in sizes])
def test_the_selling_table(size, prices):
    for amount, price in enumerate(prices, 1):
        band = of_size(size, 9).play("sell", f"Sell {amount}")
        assert (band.gold, band.treasure) == (price, 9 - amount)


def test_treasure_can_be_kept_and_without_any_nothing_is_asked():
    assert of_size(3, 2).play("sell", "Keep it all").treasure == 2
    assert of_size(3, 0).play("sell").gold == 0


def test_hired_swords_and_wardogs_are_not_counted():
    band = mercenaries("youngblood", "warlock", gold=0, treasure=1)
    band.give("champion", "wardog")
    assert band.play("sell", "Sell 1").gold == 45


def test_victuals_lower_the_band_as_far_as_the_smallest_for_one_sale():
    band = of_size(7, 2)
    band.give(None, "victuals", "victuals", "victuals")
    assert (band.play("sell", "Eat them", "Eat them", "Sell 1").gold, band.gear()) == (45, ["victuals"])
    assert band.play("sell", "Keep them", "Sell 1").gold == 45 + 35


def test_victuals_are_declined_all_at_once():
    band = of_size(7)
    band.give(None, "victuals", "victuals")
    assert band.play("sell", "Keep them", "Sell 1").gear() == ["victuals", "victuals"]


@pytest.mark.parametrize(
    ("answers", "change"),
    [
        (["Cut them", 2, 3, 4], -7),
        (["Cut them", 3, 3, 4], 7),
        (["Cut them", 5, 3, 4], 7),
        (["Cut them", 6, 3, 4, 5], 12),
        (["Sell them as they are"], 0),
    ],
)
def test_a_stone_cutter(answers, change):
    band = of_size(3)
    band.hire("arabian-merchant").skills.append("merchant-stone-cutter")
    assert band.play("sell", "Sell 1", *answers).gold == 45 + change
