import pytest

from rosters.forms.overrides import OVERRIDES

SCORES = {f"score_{id}": 0 for id in ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")}


def override(band, kind, **fields):
    return band.post("override", kind, **{"price": 0, "reason": "House rule 4"} | fields)


def flagged_with(band, label="Override"):
    assert band.last_entry.content["flagged"] and label in band.get().text
    return [line.text for line in band.last_entry.lines]


@pytest.mark.parametrize("kind", OVERRIDES)
def test_each_override_needs_a_reason(band, kind):
    assert band.get("override", kind).status_code == 200
    before = band.last_entry
    assert "reason" in override(band, kind, reason="").context["form"].errors
    assert band.last_entry == before


def test_a_fighter_past_the_limits_is_flagged_with_the_rule_that_he_breaks(band):
    band.hire("champion")
    override(band, "fighter", fighter="hero champion", count=1, price=20)
    assert flagged_with(band)[:2] == ["The warband may have only 2.", "Reason: House rule 4"]
    assert band.gold == 290 - 35 - 20
    assert "Champion: the warband has 3, and may have 2." in band.get().text


def test_a_home_made_hired_sword_has_his_own_profile_rating_and_upkeep(band):
    rating = band.sheet.rating
    fields = SCORES | {"score_WS": 5, "count": 1, "experience": 5, "upkeep": 12, "rating": 30, "skill_lists": ["speed"]}
    override(band, "custom-fighter", title="Duellist", name="Inigo", role="hired", price=45, **fields)
    assert "Reason: House rule 4" in flagged_with(band, "Home-made")
    sheet, inigo = band.sheet, band.one("")
    assert (sheet.characteristic(inigo, "WS"), sheet.rating, sheet.size, band.gold) == (5, rating + 35, 5, 245)
    assert (sheet.advances_due(inigo), sheet.skill_lists(inigo)) == (0, ["speed"])
    assert "upkeep 12 gold" in band.get("warrior", inigo.id).text


def test_a_home_made_item_changes_its_bearer_and_moves_like_any_other(band):
    captain, champion = band.one("mercenary-captain"), band.one("champion")
    override(band, "custom-item", name="Boots", category="misc", holder=captain.id, price=30, **SCORES | {"score_M": 1})
    assert flagged_with(band, "Home-made") and band.sheet.characteristic(captain, "M") == 5
    band.move_item(band.item("", captain).id, champion.id)
    assert [band.sheet.characteristic(each, "M") for each in (captain, champion)] == [4, 5]
    assert band.gold == 260


def test_any_item_is_paid_for_by_the_model(band):
    override(band, "item", type_id="long-bow", holder=band.one("warrior").id, price=15)
    assert "Not on this warrior's equipment list." in flagged_with(band)
    assert band.gold == 290 - 45


def test_an_override_never_makes_gold_negative_and_keeps_what_was_typed(band):
    page = override(band, "item", type_id="sword", price=291).text
    assert "costs 291 gold, and the warband has 290" in page and 'value="House rule 4"' in page
    assert band.gear() == []


def test_a_sixth_model_can_join_a_group(band):
    group = band.one("warrior")
    band.enlarge_group(group.id, 2)
    override(band, "recruit", warrior_id=group.id, price=35)
    assert "A group holds at most 5." in flagged_with(band)
    assert band.one("warrior").count == 6


def test_a_forbidden_move_is_flagged(band):
    fighter = band.hire("pit-fighter")
    override(band, "move", item=band.item("helmet", fighter).id, holder=band.one("champion").id)
    assert "A hired sword's equipment is not the warband's." in flagged_with(band)


def test_a_draft_gets_an_overrides_price_back(draft):
    override(draft, "item", type_id="lucky-charm", price=12)
    assert draft.gold == 488
    draft.return_item(draft.item("lucky-charm").id)
    assert draft.gold == 500
