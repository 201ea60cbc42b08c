"""The second half of a double tap lands on nothing, though the page has been replaced under the finger."""

import pytest
from playwright.sync_api import expect

from tests.support.club_night import Night, down, fought, rolls_in
from tests.system.browser.thumb import Thumb, double_tap, either_way, signed_in


@either_way
@pytest.mark.parametrize("milliseconds", [220, 600])
def test_table_dice_tapped_twice_do_not_hand_the_next_roll_to_the_app(phone, live_server, scripts, milliseconds):
    night = Night()
    ann = fought(night, ["Spears"])
    page = signed_in(phone(java_script_enabled=scripts), ann.member.user, live_server).page
    page.goto(ann.sequence.get_absolute_url())
    page.locator(".faces [value='5']").check()
    double_tap(page, page.get_by_role("button", name="Use these dice"), milliseconds)
    assert rolls_in(night) == [([5], "table")]
    Thumb(page).press("Roll for me")
    assert rolls_in(night)[1][1] == "app"


@either_way
def test_starting_the_post_battle_twice_rolls_no_injury(phone, live_server, scripts):
    night = Night()
    ann = night.ann
    ann.meet(night.bob)
    page = signed_in(phone(java_script_enabled=scripts), ann.member.user, live_server).page
    page.goto(ann.url("side", ann.side.uuid))
    page.get_by_label("Won").check()
    page.locator(f"[name='{next(iter(down(ann['Mara'])))}']").check()
    double_tap(page, page.get_by_role("button", name="Start the post-battle"), 220)
    expect(page.get_by_role("button", name="Roll for me")).to_be_visible()
    assert rolls_in(night) == []


@either_way
def test_selling_twice_does_not_sell_what_slides_under_the_finger(phone, live_server, request, scripts):
    seller = request.getfixturevalue("band")
    for item in ("axe", "halberd", "spear"):
        seller.buy_for(None, item)
    page = signed_in(phone(java_script_enabled=scripts), seller.member.user, live_server).page
    page.goto(seller.url("trading-post"))
    page.get_by_text("Sell gear").tap()
    spared = double_tap(page, page.locator("#sell").get_by_role("button", name="Sell Axe"), 600)
    assert (seller.gear(), seller.gold) == (["halberd", "spear"], 290 - 5 - 10 - 10 + 2)
    if scripts:  # without them, the new page opens at its top
        assert spared == "Sell Halberd for 5"
