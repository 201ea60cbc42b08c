"""A player's thumb: it taps, waits for the page to answer, and counts."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.club import browser_of


class Thumb:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, target):
        self.taps += 1
        target.click()

    def send(self, target):
        """Tap something that loads or swaps the page."""
        self.page.locator("main").evaluate("main => main.dataset.old = ''")
        self.tap(target)
        expect(self.page.locator("main:not([data-old])")).to_be_attached()
        self.page.wait_for_load_state()
        expect(self.page.locator(".htmx-settling, .htmx-added")).to_have_count(0)
        # Not `innerWidth`, which on a phone grows with the page.
        assert self.page.locator("html").evaluate("html => html.scrollWidth <= html.clientWidth")

    def press(self, name):
        page = self.page
        self.send(page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first)

    def throw(self, *faces):
        for row, face in enumerate(faces):
            self.tap(self.page.locator(".faces").nth(row).locator(f"[value='{face}']"))
        self.press("Use these dice")

    def down(self, side, model, by=None):
        card = self.page.get_by_role("region", name=f"{side} out of action")
        self.tap(card.get_by_role("checkbox", name=model, exact=True))
        if by:
            self.tap(card.get_by_role("group", name=f"Who downed {model}?").get_by_role("radio", name=by, exact=True))

    def play_on(self):
        """Let the app roll, and take the first option of every choice, to the end of the sequence."""
        page = self.page
        for _ in range(60):
            if page.locator("h1").inner_text() == "All done":
                return
            if page.locator("[data-share]").count():
                self.tap(page.locator("fieldset.card").first.locator("input").last)
                self.press("Share it out")
            elif page.locator(".shelf").count():
                self.press("Done trading")
            elif page.locator("[data-ticks]").count():
                self.press("Continue")
            elif page.locator(".faces").count():
                self.press("Roll for me")
            else:
                self.send(page.locator("button[name=pick]:is(.option, .chip):enabled").first)
        pytest.fail("The sequence did not end")


def signed_in(page, user, server):
    cookies = browser_of(user).cookies
    page.context.add_cookies([{"name": name, "value": it.value, "url": server.url} for name, it in cookies.items()])
    return Thumb(page)


def load_dice(monkeypatch, *faces):
    """The app's dice show these faces, and then fall by a fixed seed."""
    left, chance = list(faces), Random(7)
    monkeypatch.setattr(
        "campaign.engine.questions.randbelow", lambda sides: left.pop(0) - 1 if left else chance.randrange(sides)
    )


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


PASSWORD = "a long road to Ostermark"


def sign_up(thumb, name):
    thumb.page.locator("[name=username]").fill(name)
    thumb.page.locator("[type=password]").fill(PASSWORD)
    thumb.send(thumb.page.locator(".button.primary"))


def join_and_muster(page, link, username, name, kind):
    thumb = Thumb(page)
    page.goto(link)
    sign_up(thumb, username)
    page.get_by_label("Name").fill(name)
    page.get_by_role("radio", name=kind).first.check()
    thumb.press("Ready-made")
    thumb.press("Muster")
    thumb.press("Muster the warband")
    return thumb
