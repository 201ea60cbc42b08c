"""An organiser moves about the map and paints it: by touch, by mouse, and without JavaScript."""

import pytest
from playwright.sync_api import expect

from events.terrain.drawing.shapes import centre
from events.terrain.hexes import Hex
from tests.events.terrain.survey import Survey, flat_land
from tests.system.browser.thumb import signed_in

ON_SCREEN = """(svg, [x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
  return [point.x, point.y];
}"""
WATCH_FOR_LIFT = """() => {
  const drawn = (done) => requestAnimationFrame(() => requestAnimationFrame(done));
  addEventListener("touchend", () => drawn(() => document.body.toggleAttribute("data-lifted", true)), { once: true });
  document.body.removeAttribute("data-lifted");
}"""


def spot(page, column, row):
    return page.locator(".map-overlay").evaluate(ON_SCREEN, list(centre(Hex(column, row))))


def width(page):
    return page.locator(".map-sheet").evaluate("sheet => sheet.offsetWidth")


def swipe(page, *fingers):
    """Each finger is where it goes down and where it lifts."""
    screen = page.context.new_cdp_session(page)
    page.evaluate(WATCH_FOR_LIFT)
    for step in range(7):
        points = [{"x": x + (to[0] - x) * step / 6, "y": y + (to[1] - y) * step / 6} for (x, y), to in fingers]
        screen.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    # A finger that rests before it lifts does not fling the map.
    page.wait_for_timeout(150)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("body[data-lifted]")).to_be_attached()


def saved(page):
    expect(page.locator(".map-trail .painted")).to_have_count(0)


def test_pan_zoom_and_paint(phone, desktop, live_server):
    survey = Survey(flat_land())
    page = signed_in(phone(), survey.olga.user, live_server).page
    page.goto(survey.url("paint-land"))
    expect(page.get_by_role("button", name="Zoom in")).to_be_visible()

    (x, y), before = spot(page, 11, 9), width(page)
    swipe(page, ((x - 40, y), (x - 60, y)), ((x + 40, y), (x + 60, y)))
    assert width(page) == pytest.approx(before * 1.5, rel=0.02)
    assert spot(page, 11, 9) == pytest.approx([x, y], abs=3)
    swipe(page, ((x, y), (x - 90, y)))
    assert spot(page, 11, 9)[0] < x - 50
    assert "at=" not in page.url

    page.get_by_role("radio", name="Forest").check()
    panned = spot(page, 11, 9)
    with page.expect_response("**/stroke/"):
        swipe(page, (spot(page, 12, 8), spot(page, 12, 10)))
    saved(page)
    assert [at for at, terrain in survey.land.terrain.items() if terrain == "forest"] == [(12, 8), (12, 9), (12, 10)]
    expect(page.locator(".map-land .m-forest")).to_be_attached()
    assert spot(page, 11, 9) == pytest.approx(panned, abs=1)
    page.get_by_role("button", name="Undo stroke").tap()
    expect(page.locator(".map-land .m-forest")).to_have_count(0)

    page.get_by_role("radio", name="Move").check()
    page.touchscreen.tap(*spot(page, 13, 9))
    expect(page.get_by_role("heading", name="Hex 13,9")).to_be_visible()
    page.get_by_role("link", name="Close").tap()
    expect(page.get_by_role("heading", name="Hex 13,9")).to_have_count(0)
    page.close()

    page = signed_in(desktop(allow_errors=True), survey.olga.user, live_server).page
    page.goto(survey.url("paint-land"))
    page.get_by_role("button", name="Show the whole map").click()
    page.get_by_role("radio", name="Water").check()
    page.mouse.click(*spot(page, 3, 3))
    expect(page.locator(".map-status")).to_contain_text("Nordheim stands at 3,3")
    page.route("**/stroke/", lambda request: request.abort(), times=1)
    page.mouse.click(*spot(page, 8, 6))
    expect(page.locator(".map-status")).to_contain_text("Not saved yet")
    page.on("dialog", lambda warning: warning.accept())  # an iPhone gives none
    page.reload()
    expect(page.locator(".map-status")).to_contain_text("strokes that were not saved")
    page.get_by_role("button", name="Show the whole map").click()
    page.get_by_role("button", name="Send the unsaved strokes again").click()
    expect(page.locator(".map-status")).not_to_contain_text("not saved")
    assert survey.land.terrain[8, 6] == "water"
    before = width(page)
    page.mouse.move(*spot(page, 11, 6))
    page.mouse.wheel(0, -200)
    page.wait_for_function("(before) => document.querySelector('.map-sheet').offsetWidth > before * 1.4", arg=before)
    page.close()

    page = signed_in(desktop(java_script_enabled=False), survey.olga.user, live_server).page
    page.goto(survey.url("paint-land"))
    page.locator(".map-links [href$='at=7,5']").click()
    page.get_by_label("Terrain", exact=True).select_option("Swamp")
    page.get_by_role("button", name="Save this hex").click()
    expect(page.get_by_text("Saved 7,5.")).to_be_visible()
    assert survey.land.terrain[7, 5] == "swamp"
