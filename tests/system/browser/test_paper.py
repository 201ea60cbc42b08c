"""The sheets as Chromium prints them."""

from io import BytesIO

from pypdf import PdfReader

from tests.rosters.printing import warbands
from tests.support.club import browser_of
from tests.support.ladder import Ladder
from tests.support.league import League

PAPERS = {"A4": (595, 842), "Letter": (612, 792)}  # in points


def opened(page, live_server, user, url):
    session = browser_of(user).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(url)
    return page


def printed(page, paper):
    """The text of each page, as bare letters and digits."""
    pdf = page.pdf(format=paper, prefer_css_page_size=True)
    pages = PdfReader(BytesIO(pdf)).pages
    assert abs(pages[0].mediabox.height - PAPERS[paper][1]) < 2
    return [squeezed(each.extract_text()) for each in pages]


def squeezed(text):
    return "".join(filter(str.isalnum, text)).casefold()


def assert_whole(page, selector, pages):
    """Each block's text, from its name to its last box, is on one page."""
    blocks = page.locator(selector).all_inner_texts()
    assert blocks
    assert [block for block in blocks if not any(squeezed(block) in text for text in pages)] == []


def assert_fits_across(page):
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    spilling = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.outerHTML)"
    assert page.locator(".paper :is(div, section, p, h2, h4, td)").evaluate_all(spilling) == []


def test_a_usual_warband_fits_two_pages(desktop, live_server, settings):
    settings.LAN_URL = "http://192.168.1.20:8000"
    band = warbands.usual(League())
    page = opened(desktop(color_scheme="dark"), live_server, band.member.user, band.url("print-roster"))
    for paper in PAPERS:
        pages = printed(page, paper)
        assert len(pages) <= 3
        assert "thegildedhalberds" in pages[1] and f"page2of{len(pages)}" in pages[1]
        assert "rostersheet" not in pages[0] and "saveaspdf" not in pages[0]
        assert_whole(page, ".paper-warrior", pages)
    page.get_by_label("Print what the skills and gear do").uncheck()
    assert "parries" in "".join(pages) and "parries" not in "".join(printed(page, "A4"))
    assert [len(printed(page, paper)) for paper in PAPERS] == [2, 2]
    page.set_viewport_size({"width": 390, "height": 844})
    assert_fits_across(page)


def test_no_warrior_of_a_huge_warband_is_split(desktop, live_server):
    band = warbands.huge(League())
    page = opened(desktop(), live_server, band.member.user, band.url("print-roster"))
    assert_fits_across(page)
    for paper in PAPERS:
        pages = printed(page, paper)
        assert len(pages) > 4
        assert_whole(page, ".paper-warrior", pages)


def test_a_round_of_twelve_fits_one_page(desktop, live_server, packs, settings):
    settings.LAN_URL = "http://192.168.1.20:8000"
    league = Ladder("ABCDEFGHIJKL")
    league.seat("AB", "CD", "EF", "GH", "IJ", "KL")
    league.play(won="A", lost="B")
    page = opened(desktop(), live_server, league.organiser.user, league.url("print-round", 1))
    for paper in PAPERS:
        [text] = printed(page, paper)
        assert "games" in text and "standings" in text
    page.set_viewport_size({"width": 390, "height": 844})
    assert_fits_across(page)
