"""Between a result and the end of the post-battle, whoever fought keeps his gear and his place."""

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.operations.battles import report_result
from rosters.rules import ranks
from tests.support.club_night import down, keep_all, told

pytestmark = pytest.mark.usefixtures("db")


def act(player, name, **fields):
    return told(player.post(player.url(name, player.warband.uuid), fields))


@pytest.fixture
def beaten(night):
    """Bob has reported that Mara, who has a sword and a search left from her last battle, went down."""
    ann = night.ann

    def equip(sheet):
        mara = sheet.roster.warrior(ann["Mara"].id)
        ranks.add_item(sheet, "sword", mara)
        ranks.add_item(sheet, "axe")
        mara.marks["able"] = sheet.roster.leader.marks["able"] = 1
        sheet.roster.purse["gold"] = 300

    ann.change(equip)
    night.bob.meet(ann)
    night.bob.finish("won", down(ann["Mara"]))
    return ann


def sword_of(ann):
    return next(item for item in ann.sheet.roster.items if item.type == "sword")


def test_a_downed_hero_keeps_his_gear_and_his_place_and_cannot_search(beaten):
    ann, sword = beaten, sword_of(beaten)
    assert "Roll for the injury first" in act(ann, "move-item", item=sword.id)
    assert "Roll for the injury first" in act(ann, "deal", action="sell", item=sword.id)
    assert "Roll for the injury first" in act(ann, "dismiss", warrior=ann["Mara"].id, keep_gear="1")
    post = ann.browser.get(ann.url("trading-post", ann.warband.uuid))
    assert [hero.name for hero, _ in post.context["searchers"]] == ["Kurt"]
    ann.finish()
    ann.tap([1, 1])
    assert (ann["Mara"].alive, sword_of(ann).holder) == (False, ann["Mara"].id)


def test_those_who_fought_take_no_new_gear_or_recruits(beaten):
    ann = beaten
    [axe] = ann.sheet.roster.gear(None)
    assert "Play the post-battle first" in act(ann, "move-item", item=axe.id, warrior=ann["Kurt"].id)
    assert "Play the post-battle first" in act(ann, "buy-item", type="helmet", warrior=ann["Kurt"].id)
    assert "Play the post-battle first" in act(ann, "enlarge-group", warrior=ann["Spears"].id)
    assert ann["Spears"].count == 3


@pytest.mark.parametrize("route", ["side", "league"])
def test_later_recruits_gain_nothing_and_charge_no_upkeep(night, route):
    ann, bob = night.ann, night.bob
    bob.meet(ann)
    if route == "side":
        bob.finish("won")
    else:
        with acting(night.organiser) as operation:
            report_result(operation, ann.side.battle, {ann.side.pk: "lost", bob.side.pk: "won"})
    act(ann, "hire", type="youngblood")
    act(ann, "hire", type="pit-fighter", role="hired")
    gold = ann.sheet.roster.purse["gold"]
    ann.finish()
    ann.tap([1, 2])  # for Kurt and Mara alone
    ann.pick(keep_all(ann))
    assert ann.sequence.finished
    assert [warrior.experience for warrior in ann.sheet.roster.living] == [21, 9, 1, 0, 0]
    assert ann.sheet.roster.purse["gold"] == gold == 100 - 15 - 30


def test_a_captive_keeps_his_gear_and_his_place_until_he_is_free(beaten, night):
    ann, sword = beaten, sword_of(beaten)
    ann.finish()
    ann.tap([6, 1])
    assert "is a captive" in act(ann, "dismiss", warrior=ann["Mara"].id)
    ann.tap([3])
    post_battle = ann.warband.sequences.get(kind="post-battle")
    options = ann.page(post_battle).context["progress"].question.options
    ann.pick(next(each.label for each in options if "Keep" in each.label), post_battle)
    assert "is a captive" in act(ann, "move-item", item=sword.id)
    assert "is a captive" in act(ann, "dismiss", warrior=ann["Mara"].id)

    errand = ann.sequence
    page = night.bob.pick("Exchange or release", errand)
    assert "‹ Back" in page.text
    night.bob.post(ann.url("step-back", errand.uuid), seen=page.context["progress"].last_entry)
    assert "is a captive" in act(ann, "move-item", item=sword.id)
    night.bob.pick("Exchange or release", errand)
    act(ann, "move-item", item=sword.id)
    assert sword_of(ann).holder is None


def test_a_warrior_can_be_dismissed_between_steps_once_his_injury_is_rolled(beaten):
    ann, mara = beaten, beaten["Mara"].id
    ann.finish()
    assert "Roll for the injury first" in act(ann, "dismiss", warrior=mara)
    ann.tap([2, 3])  # an arm wound, with another die to come
    assert "half done" in act(ann, "dismiss", warrior=ann["Spears"].id, count=1)
    ann.tap([1])
    ann.tap([3])
    assert "Dismiss…" in ann.browser.get(f"{ann.warband.get_absolute_url()}warriors/{mara}/").text
    act(ann, "dismiss", warrior=mara)
    act(ann, "dismiss", warrior=ann["Spears"].id, count=1)
    ann.pick("Sell 1")
    assert ann.sequence.finished
    assert ann.sheet.roster.purse["gold"] == 300 + 45  # the price for one to three warriors
