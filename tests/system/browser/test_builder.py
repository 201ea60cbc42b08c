import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.ledger.verifying import verify_chain
from tests.support.club import browser_of
from tests.support.league import League


@pytest.fixture
def founding(phone, live_server):
    league = League()

    def founding(**options):
        page = phone(**options)
        session = browser_of(league.player.user).cookies
        page.context.add_cookies(
            [{"name": name, "value": it.value, "url": live_server.url} for name, it in session.items()]
        )
        page.goto(reverse("new-warband", args=[league.campaign.slug]))
        return page

    yield founding
    assert verify_chain(league.campaign.chain) is None


def tap(page, target, gold):
    target.tap()
    expect(page.locator("[data-gold]")).to_have_text(str(gold))
    expect(page.locator("[data-gold]")).to_be_in_viewport()
    expect(page.locator(".htmx-settling, .htmx-added")).to_have_count(0)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_player_builds_and_musters_a_warband_on_a_phone(founding, scripts):
    page = founding(java_script_enabled=scripts)
    page.get_by_label("Name").fill("The Gilded Halberds")
    page.get_by_label("Reikland Mercenaries").tap()
    tap(page, button(page, "Start empty"), 500)
    tap(page, button(page, "Hire Mercenary Captain"), 440)
    expect(page.get_by_text("The warband may have only 1.")).to_be_visible()
    tap(page, button(page, "Hire 3 × Warrior"), 365)

    group = page.get_by_role("article", name="Warrior")
    group.get_by_role("link", name="Equip").tap()
    tap(page, button(group, "Sword 30"), 335)
    tap(page, button(group, "Shield 15"), 320)
    tap(page, button(group, "Give back Shield"), 335)
    tap(page, button(group, "One more, for 35 gold"), 300)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("link", name="Muster").tap()
    button(page, "Muster the warband").tap()
    expect(page.get_by_role("link", name="Log a battle")).to_be_in_viewport()
    button(page, "45 rating").tap()
    expect(page.get_by_role("row", name="Warrior 20")).to_be_visible()


def test_what_was_tapped_stays_under_the_thumb(founding):
    page = founding()
    page.get_by_label("Reikland Mercenaries").tap()
    tap(page, button(page, "Start empty"), 500)
    for gold in (475, 450):
        hire = button(page, "Hire 1 × Marksman")
        expect(page.locator(".shield:visible")).to_have_count(0)  # or Playwright would scroll to get round it
        hire.evaluate("it => it.scrollIntoView({block: 'center'})")
        before = hire.bounding_box()["y"]
        tap(page, hire, gold)
        assert hire.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_a_ready_made_warband_finds_buys_and_hands_out_an_item(founding):
    page = founding()
    page.get_by_label("Witch Hunters").tap()
    button(page, "Ready-made").tap()
    group = page.get_by_role("article", name="Flagellant")
    button(group, "Remove").tap()
    expect(group).to_have_count(0)
    page.get_by_role("link", name="Muster").tap()
    button(page, "Muster the warband").tap()
    page.get_by_role("link", name="Trading post").tap()
    gold = int(page.locator("[data-gold]").inner_text())
    page.get_by_label("Find an item").fill("lant")
    tap(page, button(page, "Buy Lantern"), gold - 10)
    expect(page.get_by_label("Find an item")).to_have_value("lant")
    page.locator("#stash").get_by_text("Give…").tap()
    expect(page.locator("#stash")).to_contain_text("For Heroes only.")
    page.locator("#stash").get_by_role("button").first.tap()
    expect(page.get_by_text("move Lantern from the stash to")).to_be_visible()
