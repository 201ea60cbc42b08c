from playwright.sync_api import expect

from campaign.leagues.models import Member
from tests.factories import CampaignFactory, MemberFactory, UserFactory


def test_an_organiser_downloads_a_campaign_imports_a_copy_and_hands_out_a_seat(phone, tmp_path):
    olga = UserFactory(username="olga", password="warpstone token")
    campaign = CampaignFactory(user=olga, name="Ostermark", setting="mordheim")
    MemberFactory(campaign=campaign, user__username="pieter")
    page = phone(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/campaigns/ostermark/download/")
    page.locator("[name=username]").fill("olga")
    page.locator("[name=password]").fill("warpstone token")
    page.keyboard.press("Enter")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the file").tap()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    page.goto("/import-campaign/")
    page.get_by_label("The campaign's file").set_input_files(file)
    page.get_by_role("button", name="Import the campaign").tap()
    expect(page.get_by_role("alert")).to_contain_text("on this site already")
    page.get_by_label("The campaign's file").set_input_files(file)
    page.get_by_label("Make a separate copy").check()
    page.get_by_role("button", name="Import the campaign").tap()
    page.get_by_role("button", name="Copy link").tap()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    player = phone()
    player.goto(page.evaluate("navigator.clipboard.readText()"))
    player.locator("[name=username]").fill("piet")
    player.locator("[name=password]").fill("another token")
    with player.expect_response(lambda response: response.request.method == "POST"):
        player.get_by_role("button", name="Take over the seat").tap()
    assert Member.objects.get(user__username="piet").campaign.name == "Ostermark (copy)"
