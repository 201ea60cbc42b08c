"""What an iPhone lacks, stood in for in Chromium: a warning before leaving, and a way back from a download."""

from django.urls import reverse
from playwright.sync_api import expect

from campaign.archives.backups.daily import back_up_if_due
from campaign.editor.workbench import house_draft
from tests.factories import AdminFactory
from tests.support.club_night import Night
from tests.system.browser.thumb import signed_in

NO_WARNING = "addEventListener('beforeunload', (event) => event.stopImmediatePropagation())"
HOME_SCREEN = """window.shared = new Promise((done, fail) => {
  const share = async ({ files: [file] }) => done([file.name, await file.text()]);
  Object.assign(navigator, { standalone: true, canShare: () => true, share });
  setTimeout(fail, 60000);
})"""


def test_what_was_typed_in_the_editor_is_offered_on_coming_back(phone, live_server):
    night = Night()
    page = signed_in(phone(), night.organiser.user, live_server).page
    page.add_init_script(NO_WARNING)
    url, offer = reverse("editor-yaml", args=[night.campaign.slug]), page.get_by_text("changes that were not saved")

    def type_and_leave(line):
        page.goto(url)
        expect(offer).to_have_count(0)
        page.locator("#yaml").fill(f"{page.locator('#yaml').input_value()}{line}\n")
        page.goto("/")
        page.goto(url)

    type_and_leave("items: {axe: {cost: 1}}")
    page.get_by_role("button", name="Forget them").tap()
    type_and_leave("items: {sword: {cost: 9}}")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name="Save them").tap()
    expect(offer).to_have_count(0)
    page.goto(url)
    expect(offer).to_have_count(0)
    assert "sword" in (text := house_draft(night.campaign).text) and "axe" not in text


def test_a_download_from_the_home_screen_goes_to_the_share_sheet(phone, live_server):
    night = Night()
    page = signed_in(phone(), night.organiser.user, live_server).page
    page.add_init_script(HOME_SCREEN)
    page.goto(url := reverse("log", args=[night.campaign.slug]))
    page.get_by_role("link", name="CSV").tap()
    shared = page.evaluate("shared")
    assert shared[0].endswith(".csv") and night.campaign.name in shared[1] and page.url.endswith(url)


def test_so_does_a_backup_that_asks_for_a_password(phone, live_server, settings, tmp_path):
    settings.DATA = tmp_path
    admin = AdminFactory(password="warpstone token")
    back_up_if_due()
    page = signed_in(phone(), admin, live_server).page
    page.add_init_script(HOME_SCREEN)
    page.goto(reverse("site-backup"))
    page.locator("[type=password]").fill("warpstone token")
    page.locator(".dock .primary").tap()
    assert page.evaluate("shared")[0].endswith(".wyrd")


def test_a_slow_form_says_that_it_is_still_working(phone, live_server):
    night, held = Night(), []
    page = signed_in(phone(allow_errors=True), night.organiser.user, live_server).page
    page.goto(url := reverse("editor-yaml", args=[night.campaign.slug]))
    page.route(f"**{url}", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="Save to the draft").tap()
    expect(page.get_by_text("Still working…")).to_be_visible()
    held[0].abort()
    expect(page.get_by_text("Still working…")).to_be_hidden()
