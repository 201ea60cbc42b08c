"""The impulse chart on two phones."""

import pytest
from playwright.sync_api import expect

from exploration.expeditions.operations import impulses
from tests.support.expeditions import Deeps
from tests.system.browser.thumb import double_tap, either_way, signed_in


@pytest.fixture
def league(transactional_db):
    """A Rat acts on impulses 3, 6 and 9, and a Troll on 5 and 9."""
    league = Deeps()
    league.set_out()
    league.anna.do(impulses.enter, league.battle, "Troll", 2, 1)
    league.anna.do(impulses.enter, league.battle, "Rat", 3, 4)
    return league


def at_the_chart(page, league, player, server):
    thumb = signed_in(page, player.member.user, server)
    page.goto(player.url("impulse-chart", league.battle.uuid))
    return thumb


def rolls(league):
    return [entry.sentence for entry in league.campaign.chain.entries.filter(kind="impulse").order_by("number")]


def test_an_intent_survives_what_the_other_phone_records(phone, live_server, league):
    anna, bert = (at_the_chart(phone(), league, each, live_server) for each in (league.anna, league.bert))
    intent = anna.page.get_by_label("Intent")
    intent.fill("Club the halberdier")
    intent.blur()
    bert.send(bert.page.locator("#go [value='2']"))
    expect(anna.page.locator(".whose-go")).to_have_text("Troll")
    expect(intent).to_have_value("Club the halberdier")
    anna.send(anna.page.locator("#go [value='5']"))
    expect(intent).to_have_value("")
    assert league.campaign.chain.entries.latest("number").lines[0].text == "Intent: Club the halberdier"


@either_way
@pytest.mark.parametrize("milliseconds", [220, 600])
def test_a_die_tapped_twice_is_entered_once_and_has_a_back(phone, live_server, league, scripts, milliseconds):
    anna = at_the_chart(phone(java_script_enabled=scripts), league, league.anna, live_server)
    double_tap(anna.page, anna.page.locator("#go [value='4']"), milliseconds)
    assert rolls(league) == ["Turn 1, impulse 3: Rat acts"]
    expect(anna.page.locator(".whose-go")).to_have_text("Troll")
    anna.press("Take back: Turn 1, impulse 3")
    expect(anna.page.locator(".whose-go")).to_have_text("Rat")


def test_a_new_fight_with_chosen_members(phone, live_server, league):
    anna = at_the_chart(phone(), league, league.anna, live_server)
    page, member = anna.page, league.anna.first.name
    anna.press("Pass")
    anna.tap(page.get_by_text("Start a new fight"))
    anna.tap(page.get_by_role("checkbox", name=member, exact=True))
    anna.press("Start the fight")
    expect(page.locator(".whose-go")).to_have_text(member)
    expect(page.locator(".belonging")).to_have_count(1)
    anna.tap(page.get_by_text("Choose members to add"))
    anna.tap(page.get_by_role("checkbox", name=league.bert.first.name, exact=True))
    anna.press("Add those ticked")
    expect(page.locator(".belonging")).to_have_count(2)
