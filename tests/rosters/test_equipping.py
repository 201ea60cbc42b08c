import pytest

from campaign.engine.errors import Refused
from rosters.rules import legality, market, outfitting, ranks
from rosters.rules.sheet import Sheet
from rosters.rules.state import Effect
from rosters.schema.items import Listing
from tests.support.club import browser_of


def find(band, *type_ids):
    band.befall(lambda sheet: [ranks.add_item(sheet, type_id) for type_id in type_ids])


@pytest.mark.parametrize(
    ("buyer", "type_id", "reason"),
    [
        ("champion", "long-bow", "Not on this warrior's equipment list"),
        ("champion", "duelling-pistol", "Rare"),
        ("warrior", "lantern", "For Heroes only"),
        ("champion", "tentacle", "not on sale"),
        ("champion", "no-such-thing", "not on sale"),
    ],
)
def test_a_closed_purchase_gives_its_reason(band, buyer, type_id, reason):
    with pytest.raises(Refused, match=reason):
        band.buy_for(band.one(buyer).id, type_id)
    assert band.gold == 290


def test_two_hand_weapons_and_the_dagger_fill_his_hands(band):
    captain = band.one("mercenary-captain")
    band.buy_for(captain.id, "axe")
    with pytest.raises(Refused, match="two hand weapons"):
        band.buy_for(captain.id, "spear")
    closed = [bool(ware.closed) for ware in outfitting.wares(band.sheet, captain)]
    assert closed == sorted(closed) and not closed[0]


def test_a_limit_already_broken_warns_and_closes_only_more_of_the_same(band):
    captain = band.one("mercenary-captain")
    band.befall(lambda sheet: [ranks.add_item(sheet, "axe", sheet.roster.leader) for _ in range(2)])
    assert "Kurt Adler: A warrior carries two hand weapons" in band.get().text
    band.buy_for(captain.id, "helmet")
    with pytest.raises(Refused, match="two hand weapons"):
        band.buy_for(captain.id, "spear")


def test_a_skill_opens_weapons_outside_his_list(band):
    champion = band.one("champion")
    band.set(champion, skills=["weapons-expert"])
    band.buy_for(champion.id, "long-bow")
    assert band.gold == 290 - 15 and not legality.breaches(band.sheet)


def test_a_gromril_axe_is_an_axe_on_his_list(band):
    find(band, "gromril-axe")
    band.move_item(band.item("gromril-axe").id, band.one("champion").id)
    assert band.gear() == []


def test_a_group_takes_one_for_each_model_and_gives_up_as_many(band):
    group, champion = band.one("warrior"), band.one("champion")
    find(band, "shield", "shield")
    with pytest.raises(Refused, match="needs 3, one for each model, and has 2"):
        band.move_item(band.item("shield").id, group.id)
    band.buy_for(champion.id, "shield")
    band.move_item(band.item("shield", champion).id, group.id)
    assert (band.gear(), band.gear(group)) == ([], ["dagger", "shield", "sword"])
    band.move_item(band.item("sword", group).id, champion.id)
    assert (band.gear(), band.gear(champion)) == (["sword", "sword"], ["dagger", "sword"])
    assert band.gold == 290 - 5


def test_nothing_is_refunded_after_the_muster(band):
    with pytest.raises(Refused, match="Nothing is refunded"):
        band.return_item(band.item("sword", band.one("warrior")).id)


def test_a_hired_swords_gear_is_his_own_but_the_assassin_takes_weapons(band):
    fighter, assassin = band.hire("pit-fighter"), band.hire("imperial-assassin")
    with pytest.raises(Refused, match="not the warband's"):
        band.move_item(band.item("helmet", fighter).id, None)
    with pytest.raises(Refused, match="take no other"):
        band.buy_for(fighter.id, "sword")
    band.buy_for(assassin.id, "axe")
    with pytest.raises(Refused):
        band.buy_for(assassin.id, "helmet")
    with pytest.raises(Refused, match="not the warband's"):
        band.move_item(band.item("sword", assassin).id, None)


def test_a_cursed_item_stays_with_its_bearer(band):
    sword = band.item("sword", band.one("mercenary-captain"))
    band.befall(
        lambda sheet: sheet.roster.effects.append(
            Effect(sheet.new_id(), "Grip", "It will not let go.", "curse", sword.holder, item=sword.id)
        )
    )
    with pytest.raises(Refused, match="cannot be parted with"):
        band.move_item(sword.id, None)


def test_later_mutations_cost_double_and_a_refund_prices_the_rest_afresh(league):
    cult = league.found("possessed")
    mutant = cult.hire("mutant")
    cult.buy_for(mutant.id, "daemon-soul")
    cult.buy_for(mutant.id, "great-claw")
    assert cult.gold == 500 - 25 - 20 - 100
    cult.return_item(cult.item("daemon-soul", mutant).id)
    assert cult.gold == 500 - 25 - 50
    with pytest.raises(Refused, match="Mutations are for"):
        cult.buy_for(cult.hire("magister").id, "tentacle")


def test_after_the_muster_only_a_fresh_recruit_buys_mutations(league):
    cult = league.found("possessed")
    cult.hire("magister"), cult.hire("brethren", count=2)
    cult.muster()
    mutant = cult.hire("mutant")
    cult.buy_for(mutant.id, "tentacle")
    cult.set(mutant, marks={})
    with pytest.raises(Refused, match="only for a new recruit"):
        cult.buy_for(mutant.id, "spines")


def test_the_best_discount_applies_to_gear_and_is_spent_by_the_next_battle(band):
    def befriend(sheet):
        for percent in (10, 50):
            definition = {"discount": {"percent": percent}}
            sheet.roster.effects.append(
                Effect(sheet.new_id(), "Friends", "", "boon", until="next purchase", definition=definition)
            )

    band.befall(befriend)
    band.hire("youngblood")
    assert band.gold == 290 - 15 and band.sheet.roster.effects[0].until == "next purchase"
    band.buy_for(band.one("warrior").id, "shield")
    assert band.gold == 290 - 15 - 3 * 3 and band.sheet.roster.effects[0].until == "next battle"


def test_two_quick_purchases_both_apply_and_a_double_tap_applies_once(band):
    client = browser_of(band.member.user)
    for type_id in ("sword", "sword", "helmet"):
        answer = client.post(band.url("buy-item"), {"key": "one page", "type": type_id, "back": "post"})
        assert answer.url == band.url("trading-post")
    assert (band.gear(), band.gold) == (["helmet", "sword"], 290 - 20)


def test_a_veteran_gaining_experience_or_a_death_changes_no_gold(band):
    band.set(band.one("warrior"), experience=5)
    band.befall(lambda sheet: ranks.lose(sheet.roster.leader, "Dead."))
    band.describe_warband(name="The Remnant", notes="")
    assert band.gold == 290


def test_a_new_price_changes_no_gold_even_in_a_draft(draft):
    draft.buy_for(draft.hire("champion").id, "sword")
    sheet = draft.sheet
    dearer = {"mercenary": {"sword": Listing(cost=99)}}
    repriced = Sheet(sheet.rules.model_copy(update={"equipment_lists": dearer}), sheet.roster)
    assert outfitting.ware(repriced, sheet.heroes[0], "sword").price == 99
    assert market.founding_gold(repriced) == 500 - 35 - 10
