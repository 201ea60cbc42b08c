"""A seeded walk: every warband type meets every entry, and every option and result row runs without a fault."""

from itertools import chain, cycle, islice
from random import Random

import pytest

from campaign.engine.packs.steps import Rule
from campaign.engine.packs.tables import Row, Way
from campaign.engine.questions import Answer, Choice
from rosters.rules.scene import RosterScene
from rosters.schema.traits import EffectRule
from tests.exploration.charts.bands import CITY, EMPIRE, KINDS, LUSTRIA, Band, rules_of

SETTINGS = [CITY, EMPIRE, LUSTRIA]
MOST_TRIES = 1500
INJURY_RULES = {"injury", "casualty", "hit", "wound"}  # not part of any chart


def branches(rules, part, seen):
    """Each option and row under a part of a chart. An effect's own steps run in later battles, not here."""
    if isinstance(part, list):
        for each in part:
            yield from branches(rules, each, seen)
    elif isinstance(part, Rule) and not isinstance(part, EffectRule) and id(part) not in seen:
        seen.add(id(part))
        if isinstance(part, Row | Way):
            yield part
        called = getattr(part, "run", None) or getattr(part, "next", None)
        more = [rules.procedures[called]] if called and called not in INJURY_RULES else []
        more += [rules.tables[part.table]] if hasattr(part, "table") else []
        yield from branches(rules, [*vars(part).values(), *more], seen)


def at_random(random):
    def oracle(question):
        if not isinstance(question, Choice):
            return Answer(question.key, question.prompt, question.throw(lambda sides: random.randint(1, sides)), "app")
        options = question.open[-1:] if question.style == "shop" and random.random() < 0.7 else question.open
        return Answer(question.key, question.prompt, [random.choice(options).key for _ in range(question.picks)])

    return oracle


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_chart_has_its_thirty_entries(setting):
    rows = rules_of(setting).tables["exploration"].rows
    assert [row.roll for row in rows] == [" ".join(face * count) for count in range(2, 7) for face in "123456"]
    assert all(row.name and row.text for row in rows)


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_branch_is_reached_and_runs(setting):
    rules, random, reached = rules_of(setting), Random(1), set()

    class Watched(RosterScene):
        def do(self, steps):
            reached.add(id(steps))
            super().do(steps)

    for row in rules.tables["exploration"].rows:
        left = list(branches(rules, row, set()))
        for tries, kind in enumerate(
            islice(chain(rules.warbands, cycle([*KINDS, "witch-hunters", "black-dwarfs", "pirates"])), MOST_TRIES)
        ):
            if not left and tries >= len(rules.warbands):
                break
            band = Band(setting, kind, down=["Leader", "Second", "Third"][: random.choice([0, 0, 0, 1, 2, 3])])
            band.scene_class, oracle = Watched, at_random(random)
            band.give("bow", "Group")
            if kind == "black-dwarfs":
                band.give("engine-of-chaos")
            band["Third"].skills += ["dodge", "sprint"]
            if setting == EMPIRE and row.name in ("Pilgrims", "Herdstone", "Dark Priest", "Holy Man") and tries % 2:
                band.meet("4 4 4 4", "Fill", 1)
            assert band.follow("encounter", {"multiple": row.roll}, oracle) is None
            assert min(band.sheet.roster.purse.values()) >= 0
            left = [branch for branch in left if id(branch.do) not in reached]
        assert not left, f"{row.name}: never reached {[branch.written() for branch in left]}"
