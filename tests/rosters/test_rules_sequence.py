"""Every type of warband goes through the same sequences, whatever it carries and knows."""

import random

import pytest

from campaign.engine.questions import Answer, Roll
from tests.support.scripted_warbands import Band, battle, mordheim


@pytest.mark.parametrize("kind", mordheim().warbands)
def test_three_battles_with_random_gear_skills_and_answers(kind):
    rules, chance = mordheim(), random.Random(kind)
    hired = [id for id, sword in rules.hired_swords.items() if kind in sword.hired_by]
    band = Band(kind, *rules.warbands[kind].fighters, *chance.sample(hired, min(2, len(hired))))
    for hero in band.sheet.heroes:
        band.give(hero.name, *chance.sample([id for id, item in rules.items.items() if item.when], 3))
        hero.skills += chance.sample([id for id, skill in rules.skills.items() if skill.when or skill.modifies], 2)

    def answer(question):
        if isinstance(question, Roll):
            return Answer(question.key, question.prompt, question.throw(lambda sides: chance.randint(1, sides)), "app")
        return Answer(question.key, question.prompt, [chance.choice(question.open).key for _ in range(question.picks)])

    for _ in range(3):
        down = {warrior.id: {"down": 1} for warrior in band.roster.living if chance.random() < 0.3}
        band.battle = battle(down, rating_gap=120)
        stages = [stage for id in ("pre-battle", "post-battle") for stage in rules.sequences[id].values()]
        band.play_with(answer, [run for stage in stages for run in stage.run])
        assert band.gold >= 0
        assert not any(band.sheet.advances_due(warrior) for warrior in band.roster.warriors)
        assert sum(warrior.leader for warrior in band.roster.warriors) <= 1
