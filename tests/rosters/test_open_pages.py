"""Deals sent from a page that was left open, and taking a deal back."""

from dataclasses import replace

import pytest

from rosters.rules.state import Effect
from tests.support.club import browser_of
from tests.support.forms import Page

DISCOUNT = {"discount": {"percent": "20"}}


class Tab:
    """A page, as it was when it was opened."""

    def __init__(self, band, name="trading-post", *args):
        self.browser, url = browser_of(band.member.user), band.url(name, *args)
        self.band, self.text = band, self.browser.get(url).text
        self.page = Page("", url, self.text)

    def tap(self, route, holding="", **sent):
        forms = [form for form in self.page.forms() if form.view == route]
        form = next(each for each in forms if holding in each.values.get("confirms", [""])[0])
        return self.browser.post(form.url, form.values | sent, follow=True)


def told(response):
    return " ".join(map(str, response.context["messages"]))


def discount(band):
    band.befall(lambda s: s.roster.effects.append(Effect(s.new_id(), "Cheap", "", "boon", None, definition=DISCOUNT)))


def end_effects(band):
    band.befall(lambda sheet: sheet.roster.effects.clear())


@pytest.mark.parametrize(("route", "sent"), [("buy-item", {"type": "sword"}), ("deal", {"item": "sword"})])
def test_a_price_that_has_risen_is_not_paid(band, route, sent):
    discount(band)
    tab = Tab(band)
    end_effects(band)
    assert told(tab.tap(route, "Sword: 8 gold", **sent)) == (
        "Sword: this changed after you opened the page, so nothing was done. Before: 8 gold. Now: 10 gold."
    )
    assert (band.gold, band.gear()) == (290, [])


def test_other_purchases_do_not_spoil_an_open_page(band):
    tab = Tab(band)
    band.buy_for(None, "axe")
    tab.tap("buy-item", type="sword")
    assert (band.gold, band.gear()) == (275, ["axe", "sword"])


def test_gear_is_not_bought_for_more_models_than_were_shown(band):
    group = band.one("warrior")
    tab = Tab(band, "warrior", group.id)
    band.enlarge_group(group.id)
    assert "Before: 15 gold for 3. Now: 20 gold for 4." in told(tab.tap("buy-item", type="shield"))
    assert "shield" not in band.gear(group)


def test_a_recruit_is_not_bought_the_gear_that_was_to_come_from_the_stash(band):
    band.buy_for(None, "sword")
    tab = Tab(band)
    band.move_item(band.item("sword").id, band.one("champion").id)
    assert "Before: 25 gold, and Sword from the stash. Now: 35 gold." in told(tab.tap("enlarge-group"))
    assert band.one("warrior").count == 3


def test_an_item_that_has_been_handed_out_is_neither_sold_nor_moved(band):
    band.buy_for(None, "axe")
    tab, axe, mara = Tab(band), band.item("axe"), band.one("champion")
    band.move_item(axe.id, mara.id)
    assert "Now: carried by Mara Voss" in told(tab.tap("deal", "Axe: in the stash"))
    assert "Before: in the stash." in told(tab.tap("move-item", "Axe", warrior=band.one("mercenary-captain").id))
    assert "axe" in band.gear(mara)


def test_taking_from_the_stash_does_not_strip_whoever_has_the_item_now(band):
    band.buy_for(None, "axe")
    tab, mara = Tab(band, "warrior", band.one("mercenary-captain").id), band.one("champion")
    band.move_item(band.item("axe").id, mara.id)
    assert "Before: in the stash. Now: carried by Mara Voss." in told(tab.tap("move-item", "Axe: in the stash"))
    assert "axe" in band.gear(mara)


def test_a_dismissal_is_of_the_warrior_as_he_was_shown(band):
    mara = band.one("champion")
    tab = Tab(band, "confirm-dismissal", mara.id)
    band.buy_for(mara.id, "sword")
    assert "Now: 1 model with 8 XP and Dagger, Sword, not refunded." in told(tab.tap("dismiss"))
    assert band.one("champion").alive


def test_a_builder_left_open_does_not_dismiss_for_nothing_after_the_muster(draft):
    draft.hire("mercenary-captain")
    group = draft.hire("warrior", count=3)
    tab = Tab(draft, "warband")
    draft.muster()
    assert "Before: 3 models, refunded in full." in told(tab.tap("dismiss", "3 models"))
    assert draft.sheet.roster.warrior(group.id).count == 3


def test_a_muster_is_of_the_warband_that_was_shown_and_keeps_the_name_typed(league):
    draft = league.found()
    draft.hire("mercenary-captain")
    draft.hire("warrior", count=2)
    tab = Tab(draft, "muster")
    draft.hire("champion")
    page = tab.tap("muster", name="The Crows")
    assert "Before: “390 gold left”" in told(page)
    assert 'value="The Crows"' in page.text
    assert draft.sheet.roster.status == "draft"


def test_an_override_is_not_charged_for_more_models_than_there_were(band):
    group, tab = band.one("warrior"), Tab(band, "override", "item")
    band.enlarge_group(group.id)
    page = tab.tap("override", type_id="helmet", holder=group.id, price="10", reason="A gift")
    assert "Before: 3 models. Now: 4 models." in page.text
    assert "A gift" in page.text
    assert "helmet" not in band.gear(group)


def state(band):
    """An item that comes back is listed last."""
    roster = band.sheet.roster
    return replace(roster, items=sorted(roster.items, key=lambda item: item.id))


def assert_goes_back(band, act, to):
    before = state(band)
    [message] = act().context["messages"]
    assert state(band) != before
    page = browser_of(band.member.user).post(message.extra_tags, {"key": "back"}, follow=True)
    assert (page.request["PATH_INFO"], state(band)) == (band.url(to), before)


@pytest.mark.parametrize(
    ("route", "holding", "sent"),
    [
        ("deal", "Sword: carried by Kurt", {}),
        ("buy-item", "", {"type": "axe"}),
        ("hire", "Youngblood", {}),
        ("enlarge-group", "", {}),
    ],
)
def test_a_sale_a_purchase_and_a_hire_have_a_back(band, route, holding, sent):
    assert_goes_back(band, lambda: Tab(band).tap(route, holding, **sent), "trading-post")


def test_a_dismissal_a_move_an_override_and_a_retirement_have_a_back(band):
    kurt, mara = band.one("mercenary-captain"), band.one("champion")
    for act in (
        lambda: Tab(band, "confirm-dismissal", mara.id).tap("dismiss"),
        lambda: band.post("move-item", item=band.item("sword", kurt).id, warrior=mara.id),
        lambda: band.post("override", "item", type_id="helmet", price="10", reason="A gift"),
        lambda: band.post("retire-warband"),
    ):
        assert_goes_back(band, act, "warband")


def test_a_muster_has_a_back(draft):
    draft.hire("mercenary-captain")
    draft.hire("warrior", count=2)
    assert_goes_back(draft, lambda: Tab(draft, "muster").tap("muster", name="The Crows"), "warband")
