"""The second half of a double tap lands on nothing, though the page has been replaced under the finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.thumb import Thumb, signed_in
from tests.exploration.club_night import Night, down
from tests.exploration.test_sequence_page import fought, rolls_in
from tests.rosters.league import band, draft, league  # noqa: F401

either_way = pytest.mark.parametrize("scripts", [True, False], ids=["with JavaScript", "without"])


def double_tap(page, target, milliseconds):
    """The second tap comes when the new page is that old. Its clock is held, as a busy machine would run late.

    Returns the label of the button that the shield kept it from, if there was one.
    """
    target.scroll_into_view_if_needed()
    target.click(trial=True)
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.locator("main").evaluate("main => main.dataset.old = ''")
    page.touchscreen.tap(*spot)
    expect(page.locator("main:not([data-old])")).to_be_attached()
    page.wait_for_load_state()
    expect(page.locator(".htmx-settling, .htmx-added")).to_have_count(0)
    shield = page.locator(".shield")
    shield.evaluate("(shield, age) => { shield.getAnimations()[0].currentTime = age }", milliseconds)
    under = page.evaluate("([x, y]) => document.elementsFromPoint(x, y).map((each) => each.className)", spot)
    button = page.evaluate(
        "([x, y]) => document.elementsFromPoint(x, y).find((each) => each.matches('button'))?.textContent.trim()", spot
    )
    page.touchscreen.tap(*spot)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    expect(shield).to_be_hidden()
    page.wait_for_load_state("networkidle")
    assert under[0].startswith("shield")
    return button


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
