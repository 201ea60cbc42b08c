"""A whole post-battle with no pointer, with and without JavaScript."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.club_night import Night, fought, rolls_in
from tests.system.browser.thumb import load_dice, signed_in

# Whether the focus has a ring, and no bar lies over it. A chip or a die wears the ring of the input that it hides.
IN_SIGHT = """focused => {
  const wearers = [focused, focused.closest(".chip"), focused.nextElementSibling].filter(Boolean);
  const seen = (style) => style.outlineStyle !== "none" && parseFloat(style.outlineWidth) >= 2 && style.opacity > 0;
  const box = focused.getBoundingClientRect();
  const top = document.elementFromPoint(box.left + box.width / 2, box.top + Math.min(box.height / 2, 20));
  return wearers.some((each) => seen(getComputedStyle(each))) && (focused.closest("label") ?? focused).contains(top);
}"""


class Keys:
    def __init__(self, page):
        self.page, self.press = page, page.keyboard.press

    def reach(self, target):
        target = target.element_handle()
        expect(self.page.locator(".shield:visible")).to_have_count(0)  # it is clear, but IN_SIGHT would find it on top
        for _ in range(60):
            if target.evaluate("target => target === document.activeElement"):
                assert target.evaluate(IN_SIGHT), target.evaluate("target => target.outerHTML")
                return
            self.press("Tab")
        pytest.fail("Tab never gets there")

    def tick(self, target):
        self.reach(target)
        self.press("Space")

    def choose(self, group, place):
        self.tick(group.get_by_role("radio").first)
        for _ in range(place - 1):
            self.press("ArrowRight")
        expect(group.get_by_role("radio").nth(place - 1)).to_be_checked()

    def enter(self):
        self.page.locator("main").evaluate("main => main.dataset.old = ''")
        self.press("Enter")
        expect(self.page.locator("main:not([data-old])")).to_be_attached()
        self.page.wait_for_load_state()
        expect(self.page.locator(".htmx-settling, .htmx-added")).to_have_count(0)

    def send(self, name):
        self.reach(self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)).first)
        self.enter()

    def throw(self, *faces):
        for row, face in enumerate(faces):
            self.choose(self.page.locator(".faces").nth(row), face)
        self.enter()


def keys_of(player, desktop, server, **options):
    return Keys(signed_in(desktop(viewport={"width": 360, "height": 740}, **options), player.member.user, server).page)


@pytest.mark.parametrize("script", [True, False], ids=["with JavaScript", "without"])
def test_a_whole_post_battle(desktop, live_server, monkeypatch, script):
    night = Night()
    ann = night.ann
    keys = keys_of(ann, desktop, live_server, java_script_enabled=script)
    page = keys.page

    def arrives_at(text):
        if script:
            expect(page.locator(":focus")).to_contain_text(text)
            assert page.locator(":focus").evaluate(IN_SIGHT)

    page.goto(ann.url("warband", ann.warband.uuid))
    keys.send("Log a battle")
    keys.send("The Cult")
    arrives_at("The Halberds against The Cult")
    keys.choose(page.get_by_role("group").filter(has=page.get_by_label("Won")), 1)
    for casualty in ("Mara", "Spears (1 of 3)"):
        keys.tick(page.get_by_role("checkbox", name=casualty, exact=True))
    keys.send("Start the post-battle")
    arrives_at("Mara")
    keys.throw(2, 2)
    arrives_at("Leg Wound")
    load_dice(monkeypatch, 1)
    keys.send("Roll just this one")
    arrives_at("Spears")
    keys.throw(5, 5)
    keys.send("Take the medallion")
    keys.throw(4)
    keys.send("Sell 2")

    expect(page.locator("h1")).to_have_text("All done")
    # Enter on a die sends the dice that were thrown. It does not have the app roll others.
    assert rolls_in(night) == [([2, 2], "table"), ([1], "app"), ([5, 5], "table"), ([4], "table")]
    assert ann.sheet.roster.purse == {"gold": 100 + 4 + 55, "treasure": 0}


def test_enter_on_the_tick_box_picks_no_option(desktop, live_server):
    night = Night()
    ann = fought(night)
    ann.tap([5, 5, 1])
    keys = keys_of(ann, desktop, live_server)
    keys.page.goto(ann.sequence.get_absolute_url())
    keys.reach(keys.page.get_by_label("Roll what follows for me"))
    before = len(night.entries())
    keys.enter()
    expect(keys.page.get_by_role("button", name="Take the medallion")).to_be_visible()
    assert len(night.entries()) == before


def test_the_skip_link_passes_the_tabs_and_a_form_keeps_its_place_and_says_what_happened(desktop, live_server):
    night = Night()
    keys = Keys(signed_in(desktop(), night.organiser.user, live_server).page)
    page = keys.page
    page.goto(f"{night.campaign.get_absolute_url()}settings/")
    keys.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to the content")
    assert page.locator(":focus").evaluate(IN_SIGHT)
    keys.press("Enter")
    keys.press("Tab")
    expect(page.locator(":is(.masthead, main) :focus")).to_have_count(1)

    keys.send("Save")
    expect(page.locator(":focus")).to_have_text(re.compile("Save"))
    expect(page.locator(":focus")).to_have_accessible_description(page.get_by_role("status").inner_text())


def test_a_tap_at_the_table_leaves_the_page_and_the_focus_where_they_are(desktop, live_server):
    night = Night()
    night.ann.meet(night.bob)
    keys = keys_of(night.ann, desktop, live_server)
    page = keys.page
    page.goto(night.ann.url("side", night.ann.side.uuid))
    keys.reach(box := page.get_by_role("checkbox", name="Hoods (2 of 2)"))
    down = page.evaluate("scrollY")
    keys.press("Space")
    expect(page.locator("[data-saved]")).to_have_text("Saved ✓")
    expect(box).to_be_focused()
    assert page.evaluate("scrollY") == down > 0


def test_a_page_that_refreshes_itself_keeps_the_focus(desktop, live_server):
    night = Night()
    night.ann.meet(night.bob)
    keys = keys_of(night.bob, desktop, live_server)
    page = keys.page
    page.goto(night.campaign.get_absolute_url())
    keys.reach(link := page.get_by_role("link", name="Read the whole log"))
    night.ann.finish("won")
    page.locator("#poll").dispatch_event("wake")
    expect(page.locator("#live")).to_contain_text("The Halberds beat The Cult")
    expect(link).to_be_focused()
