"""Wyrdcry through the pages: the opponent's phone, the briefing, and the game's own words."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from campaign.leagues.reminders import reminders
from tests.exploration.wyrdcry.pages import MORDHEIMS, tick, to_the_search_party
from tests.support.club import browser_of
from tests.support.club_night import told


def test_the_tally_gives_a_reckonings_favour_and_a_henchmans_kill(night):
    ann = to_the_search_party(night)
    assert (ann.sheet.roster.purse["favour"], ann["Odo"].marks["kills"]) == (1, 1)


def test_a_bad_search_party_is_refused_and_an_empty_one_stays_in_camp(night):
    ann = to_the_search_party(night)
    assert "Tick up to 3" in told(tick(ann, "Kurt", "Kurt"))
    assert "Nobody goes out" in tick(ann).text
    assert ann.sequence.finished and ann.sheet.roster.purse == {"gold": 200, "favour": 2}


def at_the_effigy(night):
    ann = to_the_search_party(night)
    tick(ann, "Kurt", "Mara", "Odo")
    assert "Waiting for The Cult" in ann.tap([1, 1, 1]).text
    return ann, night.bob, ann.sequence


def test_the_opponent_selects_on_their_own_phone_and_the_player_rolls(night):
    ann, bob, sequence = at_the_effigy(night)
    [decide] = [each for each in reminders(night.campaign) if each.action == "Decide"]
    assert (decide.entrant, decide.url) == (bob.warband.entrant, sequence.get_absolute_url())
    assert "tick the box first" in told(ann.pick("Odo"))
    bob.pick("Mara", sequence)
    assert (night.entries()[-1].actor, ann.sequence.waiting_on) == (bob.member.uuid, ann.warband.entrant)
    assert "opponent" in told(ann.post(ann.url("step-back", sequence.uuid), seen=night.entries()[-1].number))
    assert bob.tap([6], sequence=sequence).status_code == 403
    ann.tap([2])
    assert [effect.name for effect in ann.sheet.roster.effects_on(ann["Mara"])] == ["Hallucinations"]
    assert night.verifies()


def test_a_player_in_their_own_aftermath_is_told_that_the_opponent_waits(night):
    ann, bob = to_the_search_party(night), night.bob
    assert "wait for your answer" not in bob.finish().text
    tick(ann, "Kurt", "Mara", "Odo")
    assert "wait for your answer" not in ann.tap([1, 1, 1]).text
    theirs, page = ann.sequence, bob.page().text
    assert "The Halberds wait for your answer" in page and theirs.get_absolute_url() in page
    first, own = reminders(night.campaign, [bob.warband.entrant])
    assert (first.url, own.url) == (theirs.get_absolute_url(), bob.sequence.get_absolute_url())
    assert "wait for your answer" not in bob.page(theirs).text
    bob.pick("Mara", theirs)
    assert "wait for your answer" not in bob.page().text


def test_our_rulings_are_on_the_rules_pages(night):
    url = reverse("rules", args=[night.campaign.slug])
    for section, id, rulings in [
        ("rulings", "", ["5+ becomes 4+", "the log shows it", "one level at most", "nobody holds can be found again"]),
        ("rulings", "", ["with its lasting traits counted", "An item with no price"]),
        ("tables", "exploration", ["count as four", "there is no sale", "a full warband must refuse"]),
        ("tables", "hero-injuries", ["Health 0 is death", "It stacks", "Round the ransom up"]),
        ("tables", "favour", ["No shard can be held back"]),
        ("tables", "greater-loot", ["for the organiser to rule on"]),
    ]:
        page = night.ann.browser.get(url, {"in": section} | ({"id": id} if id else {}), follow=True).text
        assert not [each for each in rulings if each not in page]


def test_the_player_may_enter_the_opponents_selection_and_the_log_says_so(night):
    ann, _, _ = at_the_effigy(night)
    ann.pick("Odo", on_behalf="on")
    assert (night.entries()[-1].actor, night.entries()[-1].flagged) == (ann.member.uuid, True)


@pytest.mark.parametrize(
    ("dice", "then", "briefed"),
    [([2, 2, 4], [1], "Bravery is 1 better"), ([5, 5, 4], "Pray", "one more wyrd die")],
)
def test_what_lasts_to_the_next_battle_is_in_its_briefing(night, dice, then, briefed):
    ann = to_the_search_party(night)
    tick(ann, "Kurt", "Mara", "Odo")
    ann.tap(dice)
    ann.pick(then) if isinstance(then, str) else ann.tap(then)
    assert briefed in ann.meet(guest="Passers-by").text


def test_province_traits_are_picked_at_founding(night):
    ann, url = night.ann, reverse("new-warband", args=[night.campaign.slug])
    refused = ann.post(url, {"perks-mercenaries": ["hardy"]}, type="mercenaries", name="Few")
    assert "pick 2 of their province traits" in refused.text
    page = ann.post(url, {"perks-mercenaries": ["desperate", "unyielding"]}, type="mercenaries", ready_made="1")
    roster = page.context["roster"]
    assert [effect.name for effect in roster.effects] == ["Unyielding", "Desperate"]
    assert {warrior.type for warrior in roster.living} == {"captain", "champion", "youngblood"}


def test_no_page_uses_mordheims_words(night):
    ann = to_the_search_party(night)
    tick(ann, "Kurt", "Mara")
    ann.tap([2, 4])
    organiser, start = browser_of(night.organiser.user), night.campaign.get_absolute_url()
    skipped = re.compile(r"/edit/|/export|/download|/log/\d|/undo/")
    waiting, seen, found = [start, ann.sequence.get_absolute_url()], set(), set()
    while waiting:
        url = waiting.pop()
        kind = re.sub(r"[0-9a-f-]{36}", "", url)
        if kind in seen or skipped.search(url):
            continue
        seen.add(kind)
        page = organiser.get(url, follow=True)
        assert page.status_code == 200, url
        html = page.text if "html" in page["Content-Type"] else ""
        text = " ".join(strip_tags(html).split())
        found |= {(kind, text[max(0, each.start() - 30) : each.end() + 20]) for each in MORDHEIMS.finditer(text)}
        waiting += re.findall(rf'href="({start}[^"?#]*)', html)
    assert len(seen) > 50
    assert not found, "\n".join(map(str, sorted(found)))
