import html
import json
import re
from uuid import uuid4

import pytest

from campaign.editor.workbench import FILE
from campaign.engine.packs.yaml_text import as_yaml
from campaign.engine.prose.points import as_text, reads_well
from campaign.engine.story import Line
from campaign.leagues.acting import acting
from campaign.ledger.hashing import digest
from campaign.packs.models import PackVersion
from campaign.packs.store import latest_versions, playable, publish, stack_of
from campaign.rulebook.book import book_of
from tests.factories import CampaignFactory, UserFactory
from tests.support.club import TOWN, browser_of


def shipped(setting):
    return book_of(stack_of(setting, latest_versions()))


def row(book, table, roll):
    return next(part for part in book.article("tables", table).parts if part.path[-1] == roll)


def test_the_index_has_this_rounds_tables_and_a_switch(club):
    page = club.get(club.player, "rules").text
    assert "Wounds" in page
    assert "Marsh finds" not in page
    assert "Marsh finds" in club.get(club.player, "rules", setting="marsh").text
    assert re.search("Our ruling.*The defender wins a tie", club.get(club.player, "rules", **{"in": "rulings"}).text)


def test_only_an_organiser_is_offered_the_editor(club):
    assert "Edit the house rules" in club.get(club.organiser, "rules").text
    assert "Edit the house rules" not in club.get(club.player, "rules").text


def test_a_row_has_its_dice_text_ruling_and_odds(club):
    page = club.get(club.player, "rules-page", "finds", setting="marsh").text
    assert re.search(r'id="row-3-3-3".*Ferry(.*die d3){3}.*wants 5 gold.*Our ruling.*paid once.*1/216', page, re.S)


def test_a_campaign_shows_the_version_that_it_pinned(club):
    publish({"pack.yaml": TOWN.replace("Dead", "Slain")})
    assert "Dead" in club.get(club.player, "rules-page", "wounds").text


@pytest.mark.parametrize(
    "asked",
    [{"setting": "moon"}, {"in": "moon"}, {"in": "tables", "id": "finds"}, {"packs": "abc"}, {"packs": "\0"}],
)
def test_what_is_not_there(club, asked):
    assert club.get(club.player, "rules", **asked).status_code == 404


def test_a_log_entry_links_to_its_row_in_the_rules_that_it_was_played_with(club):
    line = Line("heading", "Ferry", table="finds", row="3 3 3")
    with acting(club.organiser) as operation:
        entry = operation.ledger.log("note", "A crossing", lines=[line], packs=club.campaign.packs["marsh"])
    link = re.search(r'href="([^"]+)">Ferry<', club.get(club.player, "entry", entry.number).text)[1]
    followed = browser_of(club.player.user).get(html.unescape(link), follow=True)
    assert followed.redirect_chain[0][0].endswith("/rules/finds/?setting=marsh#row-3-3-3")
    assert "wants 5 gold" in followed.text


def test_other_versions_can_be_read_and_say_so(club):
    other = publish({"pack.yaml": TOWN.replace("Dead", "Slain")})
    page = club.get(club.player, "rules-page", "wounds", packs=other.digest).text
    assert "Slain" in page
    assert "They have changed since" in page


def house_rules(owner, edits=None):
    layer = {"format": "1", "id": "house", "name": "House rules", "amends": "mordheim"}
    layer |= edits or {
        "items": {"sword": {"cost": "7"}},
        "tables": {"underdog": {"rows": {"301+": {"text": "Brave."}}}},
    }
    parsed = json.dumps(layer)
    return PackVersion.objects.create(
        slug="house", number=1, digest=digest(parsed), owner=owner, files={FILE: as_yaml(layer)}, parsed=parsed
    )


def test_house_rules_are_marked_and_stay_within_their_campaign(db):
    user = UserFactory(username="olga")
    ours, theirs = (CampaignFactory(user=user, name=name, setting="mordheim") for name in ("Ours", "Theirs"))
    own = house_rules(ours.chain.uuid).digest
    book = book_of((*ours.stack, own), (own,))
    assert [hit.found.path for hit in book.house_rules()] == [
        ("tables", "underdog", "rows", "301+"),
        ("items", "sword"),
    ]
    asked = {"packs": ".".join([*ours.stack, own]), "in": "items", "id": "sword"}
    assert re.search("7 gold.*House rule", browser_of(user).get(f"{ours.get_absolute_url()}rules/", asked).text, re.S)
    assert browser_of(user).get(f"{theirs.get_absolute_url()}rules/", asked).status_code == 404


def test_exact_odds(db):
    book = shipped("empire-in-flames")
    assert row(book, "hero-injuries", "11-15").facts == [("Odds", "5 in 36 (13.9%)")]
    assert row(book, "hero-advances", "2-5").facts == [("Odds", "10 in 36 (27.8%)")]
    assert row(book, "exploration", "1 1 1 1 1 1").grids[0].rows[1] == ["1/46656"]
    # Of four dice, two 6s count with any other two. Two 1s lose to a second pair: 150 and 120 ways in 1,296.
    assert row(book, "exploration", "6 6").grids[0].rows[1][:3] == ["1/36", "5/72", "25/216"]
    assert row(book, "exploration", "1 1").grids[0].rows[1][:3] == ["1/36", "5/72", "5/54"]
    assert row(book, "finds", "1-5").grids[0].rows[1][:2] == ["5/6", "5/18"]


def test_search_finds_names_first_then_effects_and_suggests(db):
    book = shipped("empire-in-flames")
    assert book.search("SWORD")[0].found.path == ("items", "sword")
    assert [hit.found.name for hit in book.search("hag’s curse")] == ["Gingerbread House"]
    assert book.search("grifon") == []
    assert "Griffon" in book.hint("grifon")


def test_a_search_is_shown_as_text(club):
    page = club.get(club.player, "rules", q="<b>zzz\0").text
    assert "No results" in page
    assert "<b>zzz" not in page


def test_every_shipped_section_and_table_has_a_page_and_every_link_leads_somewhere(db):
    def links(points):
        return [link for point in points for link in [point.link, *links(point.under)] if link]

    user = UserFactory(username="olga")
    phone = browser_of(user)
    for version in playable(latest_versions()):
        campaign = CampaignFactory(user=user, name=version.slug, setting=version.slug)
        book, url = book_of(campaign.stack), f"{campaign.get_absolute_url()}rules/"
        for id, table in book.pack.tables.items():
            assert len(set(re.findall(r'id="(row-[^"]+)"', phone.get(f"{url}{id}/").text))) == len(table.rows)
        for section, articles in book.contents.values():
            assert html.escape(articles[0].name) in phone.get(url, {"in": section.id}).text
            for part in (part for article in articles for part in (article, *article.parts)):
                assert "{" not in "".join(part.lines())
                assert all(book.article(*link) for link in links(part.points))


@pytest.mark.parametrize(
    "setting", ["mordheim", "empire-in-flames", "lustria", "wyrdcry", "expedition", "map-campaign"]
)
def test_no_shipped_page_shows_an_expression_an_id_or_a_placeholder(db, setting):
    book = shipped(setting)
    sections = [entries for entries in vars(book.pack).values() if isinstance(entries, dict)]
    ids = {id for entries in sections for id in entries if isinstance(id, str) and id.count("-") > 1}
    machinery = re.compile(r"[][{}<>$]|==|\w_\w|[a-z]\.[a-z]{2}|Note that|Remember about")
    parts = [part for _, articles in book.contents.values() for each in articles for part in (each, *each.parts)]
    lines = [line for part in parts for line in (part.name, *part.lines())]
    assert [line for line in lines if machinery.search(line) or ids & set(re.findall(r"[\w-]+", line))] == []
    assert [part.path for part in parts if not reads_well(part.points)] == []


def test_a_summary_stands_for_intricate_steps_until_they_change(db):
    stack = stack_of("mordheim", latest_versions())
    tavern = {"tables": {"exploration": {"rows": {"1 1 1": {"do": [{"gold": "9"}]}}}}}
    own = house_rules(uuid4(), tavern).digest
    assert "Gain 4D6 gold if he passes" in as_text(row(book_of(stack), "exploration", "1 1 1").points)
    assert as_text(row(book_of((*stack, own), (own,)), "exploration", "1 1 1").points) == "Gain 9 gold."


@pytest.mark.parametrize(
    ("typed", "found"),
    [("parry", "Parry"), ("fear", "Fear"), ("rout test", "rout"), ("333", "Prisoners"), ("d66", "injur")],
)
def test_search_finds_keywords_rules_of_play_and_dice(db, typed, found):
    assert any(found.lower() in hit.found.name.lower() for hit in shipped("mordheim").search(typed)[:8])
