import pytest

from campaign.editor.publishing.differences import differences
from campaign.editor.workbench import Workbench
from campaign.leagues.members.operations import appoint_organiser
from campaign.packs.models import PackVersion
from campaign.packs.store import rules_for
from tests.support.club import browser_of
from tests.support.league import League
from tests.support.rule_changes import Editor, price, told

pytestmark = pytest.mark.slow


def numbers(editor):
    return list(PackVersion.objects.filter(slug=editor.draft.slug).order_by("number").values_list("number", flat=True))


def test_the_difference_is_shown_in_names_before_publishing(organiser):
    def edit(rules):
        rules["items"]["light-armour"].update(cost="10", category="melee")
        rules["tables"]["henchman-injuries"]["rows"][0]["do"] = [{"gold": "2D6"}]
        rules["warbands"]["reikland"]["fighters"]["champion"]["profile"]["WS"] = "5"
        del rules["skills"]["web-of-steel"]

    organiser.edit(edit)
    page = organiser.get("publish")
    found = {each.name: each for each in page.context["proposal"].differences}
    assert "price 20 → 10" in str(found["Light armour"])
    assert "category Armour → " in str(found["Light armour"])
    assert "Champion › profile › Weapon Skill 4 → 5" in str(next(v for v in found.values() if v.id == "reikland"))
    assert found["Web of Steel"].kind == "removed"
    assert "<del>20</del> → <ins>10</ins>" in page.text
    assert "2D6 gold" in page.text
    assert "light-armour" not in page.text
    assert numbers(organiser) == []


def test_a_change_in_one_setting_says_which(organiser):
    organiser.edit(lambda rules: rules["tables"]["exploration"]["rows"][0].update(name="Dry <b>Well</b>"))
    page = organiser.get("publish")
    [change] = page.context["proposal"].differences
    assert change.only_in == ["Mordheim"]
    assert "<b>Well" not in page.text


def test_whole_settings_can_be_compared(organiser):
    city, jungle = (rules_for(tuple(organiser.campaign.packs[each])) for each in ("mordheim", "lustria"))
    assert "Treasure: wyrdstone → valuables." in map(str, differences({"": city}, {"": jungle}))
    assert any(each.kind == "removed" for each in differences({"": jungle}, {"": city}))


def test_publishing_numbers_a_version_and_moves_nothing(organiser):
    page = organiser.publish(price("sword", 7), note="Cheaper swords")
    assert "Cheaper swords" in page.text
    assert organiser.rules.items["sword"].cost == 10
    organiser.publish(price("sword", 8))
    assert numbers(organiser) == [1, 2]
    assert "<del>10</del> → <ins>7</ins>" in organiser.get("version", 1).text
    assert "<del>7</del> → <ins>8</ins>" in organiser.get("version", 2).text
    assert "no changes" in told(organiser.publish())
    assert organiser.get("version", 3).status_code == 404


def test_only_what_was_previewed_is_published(organiser):
    organiser.edit(price("sword", 7))
    previewed = organiser.get("publish").context["proposal"].stamp
    organiser.edit(price("axe", 1))
    page = organiser.post("publish", previewed=previewed, note="Swords alone", move="yes")
    assert "changed since" in told(page)
    assert 'value="Swords alone"' in page.text
    assert numbers(organiser) == []


def test_a_double_tap_publishes_once(organiser, site_admin):
    for editor in (organiser, site_admin):
        editor.edit(price("sword", 7))
        sent = {"previewed": editor.get("publish").context["proposal"].stamp, "key": "same"}
        editor.post("publish", **sent)
        editor.post("publish", **sent)
        assert numbers(editor) == [1]


def test_a_long_note_is_refused(organiser):
    assert "at most 300" in told(organiser.publish(price("sword", 7), note="x" * 301))


def test_an_older_version_published_again_gets_a_new_number(organiser):
    organiser.publish(price("sword", 7), move="yes")
    first = organiser.campaign.chain.entries.latest("number")
    organiser.publish(price("sword", 8), move="yes")
    organiser.post("version", 1, revision=organiser.draft.revision)
    organiser.publish(move="yes")
    assert numbers(organiser) == [1, 2, 3]
    assert organiser.rules.items["sword"].cost == 7
    page = organiser.browser.get(f"{organiser.campaign.get_absolute_url()}log/{first.number}/").text
    assert "Rules: House rules, version 1" in page
    assert "version 3" not in page


def test_discarding_goes_back_to_the_last_version_unless_someone_has_saved_since(organiser):
    organiser.edit(price("sword", 1))
    organiser.post("discard", revision=organiser.draft.revision)
    assert "Nothing to publish" in organiser.get("publish").text
    organiser.publish(price("sword", 7))
    organiser.edit(price("sword", 8))
    assert "left alone" in told(organiser.post("discard", revision=organiser.draft.revision - 1))
    organiser.post("discard", revision=organiser.draft.revision)
    assert Workbench(organiser.draft).pack.items["sword"].cost == 7


def test_site_edits_reach_new_campaigns_in_every_setting(organiser, site_admin):
    site_admin.publish(price("sword", 7))
    later = League("Later", "l").campaign
    assert {rules_for(tuple(stack)).items["sword"].cost for stack in later.packs.values()} == {7}
    assert organiser.rules.items["sword"].cost == 10


def test_an_upgrade_adds_a_version_and_keeps_the_sites_edits(site_admin, upgrade):
    site_admin.publish(price("sword", 7))
    upgrade("name: Light armour", "name: Leather armour")
    assert list(PackVersion.objects.filter(slug="mordheim").order_by("pk").values_list("number", flat=True)) == [1, 2]
    items = rules_for(League().campaign.stack).items
    assert (items["sword"].cost, items["light-armour"].name) == (7, "Leather armour")


def test_site_edits_that_no_longer_fit_are_left_out_until_the_admin_mends_them(site_admin, upgrade):
    site_admin.edit(price("sword", 7))
    site_admin.publish(lambda rules: rules["skills"]["web-of-steel"].update(text="Tumbles."))
    upgrade("  web-of-steel:", "  tumbler:")
    assert rules_for(League().campaign.stack).items["sword"].cost == 10
    for url in ("/site/", "/admin/", "/admin/packs/packversion/"):
        assert "Site edits to Mordheim, version 1 no longer fits" in site_admin.browser.get(url).text
    assert "cannot be published" in site_admin.get("publish").text
    assert "Tumbles." in site_admin.get("version", 1).text
    assert site_admin.get("files").status_code == 200
    site_admin.mend()
    assert rules_for(League("Later", "l").campaign.stack).items["sword"].cost == 7
    assert "no longer fits" not in site_admin.browser.get("/site/").text


PAGES = [("publish",), ("discard",), ("mend",), ("version", 1), ("move",), ("files",), ("download-draft",)]


@pytest.mark.parametrize("method", ["get", "post"])
def test_only_organisers_and_the_admin_get_in(league, organiser, site_admin, method):
    for page in [*PAGES, ("download", "mordheim", 1)]:
        for user, url, status in [
            (league.player.user, organiser.url(*page), 403),
            (site_admin.user, organiser.url(*page), 404),
            (organiser.user, site_admin.url(*page), 403),
        ]:
            assert getattr(browser_of(user), method)(url).status_code == status
        signed_out = Editor(organiser.user).browser
        signed_out.logout()
        assert getattr(signed_out, method)(organiser.url(*page)).url.startswith("/accounts/login/")
    assert site_admin.get("move").status_code == 404


def test_an_admin_is_led_from_publishing_to_their_own_campaigns(organiser, site_admin):
    site_admin.publish(price("sword", 7))
    assert organiser.url("move") not in site_admin.get("publish").text
    appoint_organiser(organiser.campaign, site_admin.user)
    assert organiser.url("move") in site_admin.get("publish").text


def test_a_price_on_many_lists_is_folded_under_one_heading(organiser):
    def dearer(rules):
        price("sword", 12)(rules)
        for listed in [each for each in rules["equipment_lists"].values() if each.get("sword") == "10"][:20]:
            listed["sword"] = "12"

    organiser.edit(dearer)
    page = organiser.get("publish").text
    assert "Equipment lists: 20 changed</summary>" in page and ">Items</h3>" in page
    assert page.count("<ins>12</ins>") == 21
