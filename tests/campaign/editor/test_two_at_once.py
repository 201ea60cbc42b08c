"""Two admins, or two tabs, never erase each other's work in silence."""

import pytest
from django.urls import reverse

from campaign.leagues.models import Campaign
from tests.support.open_form import OpenForm
from tests.support.rule_changes import double_ratings, price, rating, told

pytestmark = pytest.mark.slow


def test_changes_to_different_fields_of_an_entry_are_both_kept(olga):
    mine, untouched = olga.entry("items", "sword").fill({"/cost": "7"}), olga.entry("items", "sword")
    olga.entry("items", "sword").fill({"/rarity": "5"}).press()
    assert mine.press().saved and untouched.press().saved
    assert olga.edits == {"items": {"sword": {"cost": "7", "rarity": "5"}}}


def test_an_entry_that_was_removed_is_not_brought_back_unasked(olga):
    olga.open("editor-new", "items", query="?copy=sword").fill({"/name": "Bell"}).press()
    mine = olga.entry("items", "bell").fill({"/cost": "7"})
    olga.open("editor-change", "items", query="?id=bell&remove=yes").press(None)
    assert "Someone else has removed this" in mine.press().html
    assert (mine["/cost"], olga.edits) == ("7", {})


def test_putting_an_entry_back_does_not_take_a_newer_change_with_it(olga):
    olga.entry("items", "sword").fill({"/cost": "7"}).press()
    mine = olga.open("editor-change", "items", query="?id=sword")
    olga.entry("items", "sword").fill({"/rarity": "5"}).press()
    assert "Someone else has changed this" in mine.press(None).html
    assert olga.edits == {"items": {"sword": {"cost": "7", "rarity": "5"}}}


def test_the_yaml_shows_the_newer_draft_and_keeps_what_was_typed(olga):
    mine = olga.open("editor-yaml")
    mine.fill({"text": mine["text"] + "items: {axe: {cost: 4}}\n"})
    olga.entry("items", "sword").fill({"/cost": "7"}).press()
    assert "Their version" in mine.press(None).html and "axe" in mine["text"]
    assert olga.edits == {"items": {"sword": {"cost": "7"}}}


def test_a_sheet_does_not_replace_a_text_that_its_preview_never_showed(olga):
    url, sheet = (
        reverse("editor-sheet", args=[olga.campaign.slug]) + "?section=items",
        {"text": "Item,Text\nSword,Mine"},
    )
    previewed = olga.browser.post(url, sheet).context["proposal"].stamp
    olga.bench.save(lambda rules: rules["items"]["sword"].update(text="Theirs"), {})
    page = olga.browser.post(url, sheet | {"save": previewed})
    assert "changed since the preview" in told(page) and "Theirs → Mine" in page.text
    assert olga.edits == {"items": {"sword": {"text": "Theirs"}}}


def test_mending_shows_a_newer_draft_before_it_replaces_it(organiser, upgrade):
    organiser.publish(lambda rules: rules["skills"]["web-of-steel"].update(text="Tumbles."), move="yes")
    upgrade("  web-of-steel:", "  tumbler:")
    mine = OpenForm(organiser.browser, organiser.url("mend"), "previewed")
    organiser.edit(price("sword", 777))
    assert "cost: 777" in mine.send({"publish": "yes"}).text and "777" in organiser.draft.text
    assert "published as version 2" in told(mine.send({"publish": "yes"}))


def test_a_move_confirms_the_ratings_that_its_page_showed(band, organiser):
    organiser.edit(double_ratings)
    publishing = OpenForm(organiser.browser, organiser.url("publish"), "previewed")
    band.hire("youngblood")
    said = told(publishing.send({"move": "yes", "note": "Twice"}))
    assert "53 → 106" in said and "58 → 116" in said
    assert (rating(band), publishing["note"]) == (58, "Twice")
    publishing.send({"move": []})
    moving = OpenForm(organiser.browser, organiser.url("move"), "previewed")
    band.hire("youngblood")
    assert "63 → 126" in told(moving.send()) and rating(band) == 63
    moving.send()
    assert rating(band) == 126


def test_the_house_rules_page_shows_both_texts_and_an_untouched_one_erases_nothing(olga):
    mine, theirs, untouched = (olga.open("edit-house-rules") for _ in range(3))
    long = "No slings. " * 1000 + "The end."
    theirs.fill({"text": long}).press(None)
    assert untouched.press(None).saved and not mine.fill({"text": "No bows."}).press(None).saved
    assert long in mine.html and mine["text"] == "No bows."
    assert Campaign.objects.get().house_rules == long
    assert mine.press(None).saved and Campaign.objects.get().house_rules == "No bows."
