"""The shipped packs as layers, and playing steps on a small warband under them."""

import random
from functools import cache
from uuid import UUID

from django.conf import settings

from campaign.engine.packs.loading import build_pack, parse_files, read_folder
from campaign.engine.packs.schema import Procedure
from campaign.engine.questions import Answer, Roll
from rosters.rules import ranks
from rosters.rules.scene import RosterScene, Surroundings
from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster
from tests.support.scripted_warbands import battle

ROOT = settings.ASSETS
SHIPPED = sorted(folder.name for folder in (ROOT / "fixtures").iterdir())


@cache
def layers(id):
    layer = parse_files(read_folder(ROOT / "fixtures" / id))
    return (*(layers(layer["extends"]) if "extends" in layer else ()), layer)


@cache
def rules(id="empire-in-flames"):
    return build_pack(layers(id))


def at_random(seed):
    dice = random.Random(seed)

    def oracle(question):
        if isinstance(question, Roll):
            return Answer(question.key, question.prompt, question.throw(lambda sides: dice.randint(1, sides)), "app")
        return Answer(question.key, question.prompt, [dice.choice(question.open).key for _ in range(question.picks)])

    return oracle


def play(steps, oracle=None, pack=None):
    """The captain is `warrior`."""
    pack = pack or rules()
    roster = Roster(str(UUID(int=2)), "The Halberds", "reikland", "active", ["good"], {"gold": 100, "treasure": 2})
    sheet = Sheet(pack, roster)
    for id in ("mercenary-captain", "warrior"):
        warrior = ranks.enlist(sheet, id, sheet.fighter_type(id), id, 1)
        warrior.marks["able"] = 1
        ranks.add_item(sheet, "sword", warrior)
    scene = RosterScene(pack, roster, UUID(int=1), (), oracle or at_random(0), Surroundings(battle()))
    scene.play(Procedure.model_validate({"do": steps}), {"warrior": {"kind": "warrior", "id": roster.warriors[0].id}})
    return scene
