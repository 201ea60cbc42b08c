from django.urls import reverse
from playwright.sync_api import expect

from campaign.leagues.models import Campaign
from campaign.packs.store import rules_for
from tests.factories import CampaignFactory
from tests.support.club_night import Night, fought
from tests.system.browser.thumb import signed_in


def part(within, name):
    return within.get_by_role("group", name=name, exact=True).first


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def fill(within, typed):
    for label, text in typed.items():
        within.get_by_label(label, exact=True).first.fill(text)


def add_step(thumb, within, label):
    """With JavaScript, picking it is enough."""
    thumb.page.locator("main").evaluate("main => main.dataset.old = ''")
    within.get_by_label("Add a step to What happens").first.select_option(label=label)
    expect(thumb.page.locator("main:not([data-old])")).to_be_attached()
    expect(thumb.page.locator(".htmx-settling, .htmx-added")).to_have_count(0)
    return part(within, label)


def save(thumb):
    thumb.press("Save to the draft")
    expect(thumb.page.get_by_role("status")).to_contain_text("Saved in the draft")


def write_the_wishing_well(thumb):
    page = thumb.page
    thumb.send(button(part(page, "Row 1"), "Remove"))
    thumb.press("Add row")
    fill(page, {"Roll": "1 1", "Name": "Wishing Well", "What the player is told": "Coins glint far below."})
    thumb.press("Add option")
    thumb.press("Add option")
    fill(part(page, "Option 2"), {"Button": "Leave them be"})
    option = part(page, "Option 1")
    fill(option, {"Button": "Fish for coins", "What is at stake": "10 gold, or a curse."})
    roll = add_step(thumb, option, "Roll dice")
    fill(roll, {"What the roll is for": "Your luck"})
    fill(add_step(thumb, part(roll, "Result 2"), "Gain or lose gold"), {"Amount": "10"})
    add_step(thumb, part(roll, "Result 1"), "Lay a curse")
    curse = part(roll, "Lay an effect")
    fill(curse, {"Name": "The Well's Spite"})
    curse.get_by_label("Lasts until").select_option(label="The next sale")

    thumb.press("Save to the draft")
    expect(curse.get_by_label("What the player is told")).to_be_focused()
    expect(curse).to_contain_text("Fill this in.")
    fill(curse, {"What the player is told": "Every coin you touch is wet."})
    save(thumb)


def test_an_organiser_changes_the_rules_by_forms_alone_and_a_player_meets_them(desktop, phone, live_server):
    night = Night()
    other = CampaignFactory(user__username="otto", name="Stirland", setting="empire-in-flames")
    thumb = signed_in(desktop(), night.organiser.user, live_server)
    page = thumb.page
    page.goto(reverse("editor", args=[night.campaign.slug]))

    thumb.press("Change a whole category")
    thumb.send(page.get_by_role("link", name="Armour", exact=True))
    fill(page, {"Change all by a % or a fraction": "-50"})
    thumb.press("Fill in the new prices")
    expect(part(page, "Heavy armour").get_by_label("Trading post")).to_have_value("25")
    save(thumb)

    thumb.send(page.get_by_role("link", name="Edit", exact=True))
    thumb.press("All that is rolled for")
    thumb.press("Exploring the Empire")
    write_the_wishing_well(thumb)

    thumb.press("Try it")
    if page.get_by_role("button", name="Step by step").count():
        thumb.press("Step by step")
    thumb.press("Fish for coins")
    thumb.throw(5)
    expect(page.locator(".summary")).to_contain_text("10")

    thumb.send(page.get_by_role("link", name="Publish", exact=True))
    expect(page.locator("main")).to_contain_text("Wishing Well")
    thumb.press("Publish and move")

    ours, theirs = (rules_for(tuple(Campaign.objects.get(pk=each.pk).stack)) for each in (night.campaign, other))
    for rules, expected in ((ours, (25, 25, "Wishing Well")), (theirs, (50, 50, "Abandoned Farmhouse"))):
        prices = rules.items["heavy-armour"].cost, rules.equipment_lists["mercenary"]["heavy-armour"].cost
        assert (*prices, rules.tables["exploration"].rows[0].name) == expected
    assert [player.sheet.roster.purse["gold"] for player in (night.ann, night.bob)] == [100, 100]

    ann = fought(night)
    player = signed_in(phone(), ann.member.user, live_server)
    player.page.goto(ann.sequence.get_absolute_url())
    player.throw(1, 1, 4)
    expect(player.page.locator("main")).to_contain_text("Coins glint far below.")
    player.press("Fish for coins")
    player.throw(2)
    expect(player.page.locator("main")).to_contain_text("Every coin you touch is wet.")
    assert [(effect.name, effect.kind) for effect in ann.sheet.roster.effects] == [("The Well's Spite", "curse")]
    assert night.verifies()


def test_without_javascript_a_button_returns_to_its_spot_on_a_phone(phone, live_server):
    night = Night()
    page = signed_in(phone(java_script_enabled=False), night.organiser.user, live_server).page
    page.goto(reverse("editor-entry", args=[night.campaign.slug, "tables", "exploration"]) + "?row=1 1 1")
    fill(page, {"Name": "Orc Picnic"})
    last = part(page, "Option 4")
    last.get_by_text("Walk on").click()
    last.get_by_label("Add a step to What happens").select_option(label="Gain or lose gold")
    button(last, "Add").first.click()
    expect(last.get_by_label("Amount")).to_be_in_viewport()
    expect(page.get_by_label("Name", exact=True).first).to_have_value("Orc Picnic")
