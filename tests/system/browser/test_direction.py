"""A name cannot change the order in which the rest of its line is read."""

import pytest

from campaign.leagues.acting import acting
from campaign.leagues.season.operations.awards import award_points
from rosters.operations import describe_warband
from tests.support.club_night import Night
from tests.system.browser.thumb import signed_in

# Where on the screen each character of some text is, in the first text on the page that holds it.
PLACES = """(wanted) => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (!texts.nextNode().data.includes(wanted));
  const node = texts.currentNode, range = new Range(), start = node.data.indexOf(wanted);
  return [...wanted].map((_, n) => {
    range.setStart(node, start + n);
    range.setEnd(node, start + n + 1);
    return range.getBoundingClientRect().x;
  });
}"""


@pytest.mark.parametrize("name", ["Halberds\u202e", "Halberds\u2067", "שומרי הלילה"], ids=ascii)
def test_the_log_reads_in_order_after_any_name_and_the_name_is_kept(desktop, live_server, name):
    night = Night()
    ann = night.ann
    with acting(night.organiser) as operation:
        describe_warband(operation, ann.warband, name=name, notes="")
        ann.warband.entrant.refresh_from_db()
        award_points(operation, ann.warband.entrant, 12, "Paint")
        operation.ledger.log("test", f"Bob loses to {name} 3–1")
    page = signed_in(desktop(), ann.member.user, live_server).page
    page.goto(f"/campaigns/{night.campaign.slug}/log/")
    for text in ("12", "3–1"):
        places = page.evaluate(PLACES, text)
        assert places == sorted(places), text
    page.goto(ann.url("manage-warband", ann.warband.uuid))
    assert page.get_by_label("Name").input_value() == name
