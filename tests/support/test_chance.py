from random import Random

from campaign.engine import questions


def test_the_apps_dice_fall_alike_in_every_run():
    seeded = Random(2)
    assert [questions.randbelow(6) for _ in range(20)] == [seeded.randrange(6) for _ in range(20)]
