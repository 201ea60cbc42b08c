import pytest

from campaign.engine.errors import Refused
from rosters.rules import ranks, recruiting


def test_group_gear_is_charged_once_for_each_model(draft):
    group = draft.hire("warrior", count=3)
    draft.buy_for(group.id, "sword")
    assert draft.gold == 500 - 105
    draft.enlarge_group(group.id)
    assert draft.gold == 500 - 105 - 35


def test_a_fourth_costs_35_after_the_muster_too(band):
    band.enlarge_group(band.one("warrior").id)
    assert (band.gold, band.one("warrior").count) == (290 - 35, 4)


def test_group_experience_counts_for_each_model_and_a_large_creature_rates_20(league, draft):
    draft.set(draft.hire("warrior", count=5), experience=4)
    assert draft.sheet.rating == 45
    skaven = league.found("skaven")
    skaven.hire("rat-ogre")
    assert skaven.sheet.rating == 20


def test_starting_experience_earns_no_advance(band):
    captain = band.one("mercenary-captain")
    assert "20 XP, next advance at 24" in band.get().text
    band.set(captain, experience=21)
    assert "advance due" not in band.get().text
    band.set(captain, experience=24)
    assert "1 advance due" in band.get().text
    band.set(captain, advances=captain.advances + 1)
    assert "advance due" not in band.get().text


@pytest.mark.parametrize(
    ("type_id", "more", "reason"),
    [
        ("mercenary-captain", {}, "No new leader"),
        ("champion", {"count": 2}, "one at a time"),
        ("warrior", {"count": 6}, "1 to 5"),
        ("warrior", {"count": 0}, "1 to 5"),
        ("vampire", {}, "no such type"),
        ("ogre-bodyguard", {"kit": 99}, "does not come with"),
    ],
)
def test_a_closed_hire_gives_its_reason_and_costs_nothing(band, type_id, more, reason):
    with pytest.raises(Refused, match=reason):
        band.hire(type_id, **more)
    assert (band.gold, band.sheet.size) == (290, 5)


def test_each_type_has_its_cap_and_gold_runs_out(band):
    band.hire("champion")
    with pytest.raises(Refused, match="only 2"):
        band.hire("champion")
    band.hire("swordsman", count=5)
    with pytest.raises(Refused, match="Needs 20 gold more"):
        band.hire("warrior", count=4)


def test_every_route_meets_the_size_limit_which_hired_swords_are_outside_and_a_cookbook_raises(band):
    band.befall(lambda sheet: sheet.roster.purse.update(gold=1000))
    band.hire("marksman", count=5)
    band.hire("swordsman", count=5)
    for route in (lambda: band.hire("youngblood"), lambda: band.enlarge_group(band.one("warrior").id)):
        with pytest.raises(Refused, match="full"):
            route()
    band.hire("pit-fighter")
    band.befall(lambda sheet: ranks.add_item(sheet, "halfling-cookbook", sheet.roster.leader))
    band.enlarge_group(band.one("warrior").id)
    assert (band.sheet.size, band.sheet.room) == (16, 0)


def test_hired_swords_come_one_of_a_type_with_the_chosen_kit_and_not_to_everyone(league, band):
    ogre = band.hire("ogre-bodyguard", kit=6)
    assert band.gear(ogre) == ["double-handed-weapon", "light-armour"]
    with pytest.raises(Refused, match="only 1"):
        band.hire("ogre-bodyguard")
    with pytest.raises(Refused, match="Will not work for"):
        league.found("skaven").hire("pit-fighter")


def test_veterans_are_rolled_for_cost_2_a_point_and_run_out(band):
    group = band.one("warrior")
    band.set(group, experience=4)
    with pytest.raises(Refused, match="Roll for them first"):
        band.enlarge_group(group.id)
    assert "Roll for veterans" in band.get("trading-post").text
    band.mark(veterans_rolled=1, veterans=7)
    band.enlarge_group(group.id)
    assert (band.gold, band.sheet.roster.marks["veterans"]) == (290 - 35 - 8, 3)
    with pytest.raises(Refused, match="they have 3 left"):
        band.enlarge_group(group.id)


def test_a_recruits_rare_kit_comes_from_the_stash(band):
    group = band.one("warrior")
    band.befall(lambda sheet: ranks.add_item(sheet, "duelling-pistol", sheet.roster.warrior(group.id)))
    with pytest.raises(Refused, match="stash has no spare Duelling pistol"):
        band.enlarge_group(group.id)
    band.befall(lambda sheet: ranks.add_item(sheet, "duelling-pistol"))
    band.enlarge_group(group.id)
    assert (band.gold, band.gear()) == (290 - 35, [])


def test_a_new_vampire_takes_over_but_only_after_the_next_battle(league):
    undead = league.found("undead")
    undead.hire("vampire"), undead.hire("necromancer"), undead.hire("zombie", count=2)
    undead.muster()

    def succeed(sheet):
        ranks.lose(sheet.roster.leader, "Dead.")
        ranks.make_leader(sheet, sheet.heroes[0])
        sheet.roster.marks["lost_leader"] = 1

    undead.befall(succeed)
    with pytest.raises(Refused, match="after the next battle"):
        undead.hire("vampire")
    undead.mark(lost_leader=0)
    vampire = undead.hire("vampire")
    assert [warrior.id for warrior in undead.sheet.roster.warriors if warrior.leader] == [vampire.id]


def test_dismissal_refunds_nothing_and_the_departed_count_for_nothing(band):
    champion, rating = band.one("champion"), band.sheet.rating
    band.dismiss(champion.id)
    assert (band.gold, band.sheet.rating, band.sheet.size) == (290, rating - 13, 4)
    assert "Mara Voss" in band.get("fallen").text and "Dismissed." in band.get("warrior", champion.id).text
    assert band.hire("champion").id != champion.id
    with pytest.raises(Refused, match="not with the warband"):
        band.buy_for(champion.id, "sword")


def test_part_of_a_group_can_be_dismissed_and_leave_its_gear(band):
    group = band.one("warrior")
    assert "Keep in the stash: Sword" in " ".join(band.get("confirm-dismissal", group.id).text.split())
    band.post("dismiss", warrior=group.id, count=2, keep_gear="on")
    assert (band.one("warrior").count, band.gear(), band.gear(group)) == (1, ["sword"] * 2, ["dagger", "sword"])
    assert "2 lost, 1 left" in band.get("fallen").text
    with pytest.raises(Refused, match="from 1 to 1"):
        band.dismiss(group.id, 2)


def test_the_leader_cannot_be_dismissed(band):
    assert "The leader cannot be dismissed." in band.post("dismiss", warrior=band.one("mercenary-captain").id).text
    assert band.sheet.roster.leader


def test_nothing_changes_hands_during_a_post_battle(band):
    champion, sword = band.one("champion"), band.item("sword", band.one("mercenary-captain"))
    band.mark(settling=1)
    for change in (
        lambda: band.hire("youngblood"),
        lambda: band.enlarge_group(band.one("warrior").id),
        lambda: band.buy_for(champion.id, "axe"),
        lambda: band.move_item(sword.id, None),
        lambda: band.move_item(sword.id, None, override="Please"),
        band.retire,
    ):
        with pytest.raises(Refused, match="Finish the post-battle first"):
            change()
    assert "The trading post is closed" in band.get("trading-post").text
    band.dismiss(champion.id)  # which the rulings allow between the steps
    assert not band.sheet.roster.warrior(champion.id).alive


def test_the_counts_on_offer_stop_where_the_gold_does(band):
    band.befall(lambda sheet: sheet.roster.purse.update(gold=80))
    offered = {recruit.type: recruit.counts for recruit in recruiting.recruits(band.sheet)}
    assert (offered["warrior"], offered["swordsman"], offered["mercenary-captain"]) == ([1, 2, 3], [1, 2], [])
