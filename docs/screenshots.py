"""Retake the README's screenshots from the demo. It needs Chromium, and the tools that `./run test` installs.

.venv/bin/python docs/screenshots.py [--data FOLDER]
"""

import argparse
import os
import shutil
import subprocess
import sys
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

from campaign.hosting.network import unused_port

FOLDER = Path(__file__).with_name("screenshots")
WYRDLEDGER = [sys.executable, "-m", "campaign"]
PASSWORD = "demo"
LEAGUE, MAP = "/campaigns/ostermark-league/", "/campaigns/the-border-wars/"
PHONE, DESKTOP = ViewportSize(width=390, height=780), ViewportSize(width=1240, height=930)
SMALL_FARM = (3, 3, 3, 1, 5, 6, 2, 4)
GAP, FRAME = 18, 5
STRIP = f"""<style>
  body {{ margin: 0; display: flex; gap: {GAP}px }}
  img {{ border: {FRAME}px solid #57504a; border-radius: 22px }}
</style>"""


@contextmanager
def demo_site(ready: Path | None) -> Iterator[str]:
    """Serves a throwaway demo on loopback, and yields its address."""
    with TemporaryDirectory() as data:
        own = {name: value for name, value in os.environ.items() if not name.startswith(("WYRDLEDGER_", "DATABASE_"))}
        own["WYRDLEDGER_DATA"] = data
        if ready:
            shutil.copytree(ready, data, dirs_exist_ok=True)
        else:
            subprocess.run([*WYRDLEDGER, "demo", "--password", PASSWORD], env=own, check=True)
        port = unused_port()
        serve = [*WYRDLEDGER, "serve", "--port", str(port)]
        with subprocess.Popen(serve, env=own, stdout=subprocess.PIPE, text=True) as server:
            try:
                if not any("Ctrl+C" in line for line in server.stdout or ()):
                    sys.exit("The server did not start.")
                yield f"http://127.0.0.1:{port}"
            finally:
                server.terminate()


def sign_in(browser: Browser, site: str, username: str, size: ViewportSize) -> Page:
    page = browser.new_page(base_url=site, viewport=size, has_touch=size == PHONE, service_workers="block")
    page.set_default_timeout(60_000)
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    return page


def send(page: Page, target: Locator) -> None:
    """Clicks, and waits until the page has been replaced."""
    page.locator("main").evaluate("main => main.dataset.old = ''")
    target.click()
    page.locator("main:not([data-old])").wait_for()
    page.wait_for_load_state()
    page.locator(".htmx-settling").wait_for(state="detached")


def press(page: Page, name: str) -> None:
    send(page, page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first)


def tap_dice(page: Page, faces: tuple[int, ...]) -> None:
    for place, row in enumerate(page.locator(".faces").all()):
        row.locator(f"[value='{faces[place % len(faces)]}']").check()


def pose(page: Page, scheme: Literal["light", "dark"]) -> Page:
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
    return page


def webp(page: Page, quality: int = 90) -> bytes:
    """Half the size of a PNG or less. Playwright's own screenshots do not offer it."""
    chromium = page.context.new_cdp_session(page)
    chromium.send("Emulation.setDefaultBackgroundColorOverride", {"color": {"r": 0, "g": 0, "b": 0, "a": 0}})
    return b64decode(chromium.send("Page.captureScreenshot", {"format": "webp", "quality": quality})["data"])


def after_a_battle(page: Page) -> Iterator[bytes]:
    """The roster, the casualties, the exploration dice and an encounter. Table dice make it the same every time."""
    page.goto(f"{LEAGUE}mine/")
    yield pose(page, "light").screenshot()
    press(page, "Log a battle")
    press(page, "Your game in round")
    page.get_by_label("Won").check()
    with page.expect_response(lambda response: "down" in (response.request.post_data or "")):
        page.locator(".out [type=checkbox]").nth(2).check()
    yield pose(page, "dark").screenshot()
    press(page, "Start the post-battle")
    tap_dice(page, (2, 2))
    press(page, "Use these dice")
    while not page.get_by_role("heading", name="Exploration dice").count():
        if page.locator(".faces").count():
            tap_dice(page, (3, 4))
            press(page, "Use these dice")
        else:
            send(page, page.locator("button[name=pick]:enabled").first)
    page.goto(page.url.partition("?")[0])
    tap_dice(page, SMALL_FARM)
    yield pose(page, "light").screenshot()
    press(page, "Use these dice")
    page.goto(page.url.partition("?")[0])
    yield pose(page, "dark").screenshot()


def side_by_side(browser: Browser, shots: list[bytes]) -> Page:
    width = len(shots) * (PHONE["width"] + 2 * FRAME + GAP) - GAP
    page = browser.new_page(viewport=ViewportSize(width=width, height=PHONE["height"] + 2 * FRAME))
    page.set_content(STRIP + "".join(f'<img src="data:image/png;base64,{b64encode(shot).decode()}">' for shot in shots))
    return page


def screenshots(browser: Browser, site: str) -> Iterator[tuple[str, bytes]]:
    organiser = sign_in(browser, site, "organiser", DESKTOP)
    organiser.goto(LEAGUE)
    yield "league.webp", webp(pose(organiser, "light"))
    organiser.goto(f"{LEAGUE}house-rules/edit/section/tables/")
    press(organiser, "Exploring the Empire")
    organiser.goto(f"{organiser.url}?row=3+3+3")
    organiser.locator("summary", has_text="Loot the farm").first.click()
    yield "editor.webp", webp(pose(organiser, "dark"))
    general = sign_in(browser, site, "player1", DESKTOP)
    general.goto(f"{MAP}map/")
    yield "map.webp", webp(pose(general, "light"), quality=78)
    phones = list(after_a_battle(sign_in(browser, site, "player1", PHONE)))
    yield "phones.webp", webp(side_by_side(browser, phones))


def main() -> None:
    parser = argparse.ArgumentParser(description="Retake the README's screenshots.")
    parser.add_argument("--data", type=Path, help=f"a demo's data folder to copy, with the password “{PASSWORD}”")
    chromium = shutil.which(os.environ.get("WYRDLEDGER_CHROMIUM", "chromium"))
    with demo_site(parser.parse_args().data) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-lcd-text"])
        FOLDER.mkdir(exist_ok=True)
        for name, picture in screenshots(browser, site):
            (FOLDER / name).write_bytes(picture)
            print(f"{name}: {len(picture) // 1000} kB")


if __name__ == "__main__":
    main()
