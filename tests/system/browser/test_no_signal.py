"""A player's phone at the club. Localhost counts as secure, so the service worker runs as it does over HTTPS."""

import time

import pytest
from django.contrib.sessions.models import Session
from django.contrib.staticfiles.storage import StaticFilesStorage
from playwright.sync_api import expect

from campaign.offline.keeping import release
from tests.support.club_night import Night
from tests.system.browser.chromium import PATIENCE
from tests.system.browser.wifi import Wifi

PASSWORD = "a long way from Altdorf"
PAPER = "rgb(244, 238, 225)"
STORED = """async () => {
  const found = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      const response = await cache.match(request);
      if (response) found[new URL(request.url).pathname] = await response.text();
    }
  }
  return found;
}"""


class Phone:
    def __init__(self, page, wifi, night):
        self.page, self.wifi, self.night = page, wifi, night
        self.roster, self.briefing = self.pages_of(night.ann)
        self.banner = page.get_by_text("No signal. This copy is from")

    def pages_of(self, player):
        return [player.url(name, player.warband.uuid) for name in ("warband", "briefing")]

    def open(self, path):
        self.page.goto(self.wifi.url + path)

    def sign_in(self, player):
        player.member.user.set_password(PASSWORD)
        player.member.user.save()
        player.browser.force_login(player.member.user)
        self.open("/accounts/login/")
        self.page.get_by_label("Username").fill(player.member.user.username)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.get_by_role("button", name="Sign in").tap()
        self.page.wait_for_url(self.wifi.url + "/")
        self.until(lambda stored: self.pages_of(player)[1] in stored.get("/offline/pages/", ""))

    def until(self, holds):
        for _ in range(PATIENCE * 5):
            if holds(stored := self.page.evaluate(STORED)):
                return stored
            time.sleep(0.2)
        pytest.fail(f"The phone holds {sorted(stored)}")

    def until_cleared(self):
        self.until(lambda stored: "Halberds" not in "".join(stored.values()))

    def heading(self, text):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(text)


@pytest.fixture
def ann(phone, live_server):
    wifi = Wifi(live_server.thread.port)
    page = phone(service_workers="allow", allow_errors=True)
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    ann = Phone(page, wifi, Night())
    ann.sign_in(ann.night.ann)
    yield ann
    wifi.close()
    assert not faults


def test_the_pages_of_a_battle_are_kept_fresh_and_nothing_else_is(ann):
    page, night = ann.page, ann.night
    log = f"/campaigns/{night.campaign.slug}/log/"
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    for path in (log, *ann.pages_of(night.bob)):
        ann.open(path)

    # Bob opens the battle, and Ann's phone hears of it from whatever page she is on.
    night.bob.meet(night.ann)
    night.ann.change(lambda sheet: sheet.roster.purse.update(gold=4321))
    ann.open(log)
    side = night.ann.url("side", night.ann.side.uuid)
    stored = ann.until(lambda stored: side in stored["/offline/pages/"] and ">4321<" in stored[ann.roster])
    kept = {path for path in stored if not path.startswith("/static/") and "/warriors/" not in path}
    rules = {f"/campaigns/{night.campaign.slug}/{name}/" for name in ("rules", "house-rules")}
    assert kept == {ann.roster, ann.briefing, side, ann.pages_of(night.bob)[0], *rules, "/offline/", "/offline/pages/"}
    assert sum("/warriors/" in path for path in stored) == 6

    page.context.set_offline(True)
    ann.open("/")
    ann.heading("No signal")
    page.get_by_role("link", name="The Halberds: Roster").tap()
    expect(ann.banner).to_contain_text("moments ago")
    expect(page.locator("[data-tally=gold]")).to_contain_text("4321")
    expect(page.locator("body")).to_have_css("background-color", PAPER)
    expect(page.get_by_role("link", name="History")).to_be_disabled()
    expect(page.get_by_text("Back to the battle")).to_have_count(0)
    page.locator(".dock").get_by_role("link", name="Briefing").tap()
    expect(page.get_by_role("heading", level=2)).to_contain_text("Against The Cult")
    ann.open(side)
    ann.heading("The Halberds against The Cult")
    ann.open(f"/campaigns/{night.campaign.slug}/rules/?setting=empire-in-flames&in=keywords")
    ann.heading("Keywords")
    page.clock.set_fixed_time(time.time() + 3 * 3600 + 60)
    page.reload()
    expect(ann.banner).to_contain_text("3 hours ago")
    for path in (ann.pages_of(night.bob)[1], log):
        ann.open(path)
        ann.heading("No signal")

    page.context.set_offline(False)
    ann.heading("Log")
    night.ann.change(lambda sheet: sheet.roster.purse.update(gold=1234))
    ann.open(ann.roster)
    expect(page.locator("[data-tally=gold]")).to_contain_text("1234")
    expect(ann.banner).to_have_count(0)


class NextRelease(StaticFilesStorage):
    """Gives a style a new address, as hashing does when it changes."""

    manifest_hash = "next"

    def url(self, name):
        return super().url(name).replace("css/site.css", "web/base.css")


def test_bad_wifi_and_an_upgrade(ann, settings, request):
    page, wifi = ann.page, ann.wifi
    wifi.state = "slow"
    ann.open(ann.roster)
    ann.heading("The Halberds")
    expect(ann.banner).to_have_count(0)

    # A form is neither answered from the store nor sent twice, and what it changed is kept without a new page.
    wifi.up()
    ann.open(ann.night.ann.url("manage-warband", ann.night.ann.warband.uuid))
    page.get_by_label("Notes").fill("Beware of the Cult")
    wifi.down()
    page.get_by_role("button", name="Save").first.tap()
    expect(page.get_by_text("What you entered is still here")).to_be_visible()
    wifi.up()
    wifi.requests.clear()
    page.get_by_role("button", name="Try again").tap()
    ann.until(lambda stored: "Beware of the Cult" in stored[ann.roster])
    assert sum(each.startswith("POST") for each in wifi.requests) == 1

    # The page has had its refresh before the upgrade, so it is the new worker's coming that must bring another.
    wifi.requests.clear()
    ann.open("/")
    ann.until(lambda _: "GET /offline/pages/" in wifi.requests)
    settings.STORAGES = settings.STORAGES | {"staticfiles": {"BACKEND": f"{__name__}.NextRelease"}}
    release.cache_clear()
    request.addfinalizer(release.cache_clear)
    page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => null)")
    ann.until(lambda stored: "/static/web/base.css" in stored and "/static/css/site.css" not in stored)

    for state in ("bad gateway", "hanging", "down"):
        wifi.state = state
        ann.open(ann.roster)
        expect(ann.banner).to_be_visible()
        expect(page.get_by_text("Beware of the Cult")).to_be_visible()
        expect(page.locator("body")).to_have_css("background-color", PAPER)


def test_every_way_of_leaving_clears_the_phone(ann):
    page, wifi, night = ann.page, ann.wifi, ann.night

    def sign_out():
        page.get_by_role("button", name="Sign out").tap()

    def signed_out_on_the_server():
        ann.open(ann.roster)
        ann.heading("Sign in")
        ann.until_cleared()

    ann.open("/accounts/")
    sign_out()
    ann.heading("Sign in")
    signed_out_on_the_server()

    # With no signal: from a page that was open already, and from the offline page.
    for from_offline_page in (False, True):
        ann.sign_in(night.ann)
        ann.open("/accounts/")
        wifi.down()
        if from_offline_page:
            ann.open("/")
        sign_out()
        expect(page.get_by_text("You are signed out on this phone")).to_be_visible()
        ann.until_cleared()
        ann.open(ann.roster)
        ann.heading("No signal")
        page.goto("about:blank")  # or it would reload itself on finding the signal, just as the next page opens
        wifi.up()
        signed_out_on_the_server()

    ann.sign_in(night.ann)
    Session.objects.all().delete()
    signed_out_on_the_server()

    # Bob's session takes the place of Ann's with no sign-in page between them.
    ann.sign_in(night.ann)
    night.bob.browser.force_login(night.bob.member.user)
    page.context.add_cookies([{"name": "sessionid", "value": night.bob.browser.session.session_key, "url": wifi.url}])
    ann.open("/")
    ann.until_cleared()
    ann.until(lambda stored: ann.pages_of(night.bob)[0] in stored)
