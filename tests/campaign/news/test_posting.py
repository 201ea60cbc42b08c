import gzip
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.operations.undo import entries_of_battle
from campaign.leagues.season.operations.closing import close_season
from campaign.news import services
from campaign.news.models import Topic, Webhook
from campaign.news.posting import post_news
from tests.campaign.archives.files import archive_of
from tests.support.chat import SECRET
from tests.support.city import take_back
from tests.support.club import browser_of
from tests.support.club_night import down
from tests.support.ladder import Ladder
from tests.support.servers import HiddenFields


def connect(organiser, address, topics=Topic.values):
    browser, url = browser_of(organiser.user), f"/campaigns/{organiser.campaign.slug}/chat/"
    seen = HiddenFields(browser.get(url).text).found["seen"]
    return browser.post(url, {"key": address[-9:], "seen": seen, "address": address, "topics": topics}, follow=True)


@pytest.fixture
def posted(packs, chat):
    league = Ladder()
    connect(league.organiser, chat.discord)
    assert chat.catch_up() == [
        "News of Ostermark League will be posted here.\nhttp://localhost/campaigns/ostermark-league/"
    ]
    chat.bodies.clear()
    return league


def waits():
    return round((Webhook.objects.get().not_before - timezone.now()) / timedelta(seconds=1))


def test_a_round_is_told_in_order_with_links(posted, chat):
    posted.seat("AB", "CD")
    posted.play("A", "B")
    posted.next_round()
    pairings, result, standings = chat.catch_up()
    assert "A v B" in pairings and pairings.endswith("/campaigns/ostermark-league/rounds/1/")
    assert result.startswith("A beat B") and "/battles/" in result
    assert standings.startswith("The standings after round 1\n1. A: 3 points")


def test_only_the_topics_that_were_picked(packs, chat):
    league = Ladder()
    connect(league.organiser, chat.slack, [Topic.RESULTS])
    league.seat("AB", "CD")
    league.play("A", "B")
    league.next_round()
    assert [post[:8] for post in chat.catch_up()] == ["News of ", "A beat B"]


def test_an_undo_is_posted_as_a_correction(posted, chat):
    battle = posted.play("A", "B")
    chat.catch_up()
    take_back(posted.organiser, entries_of_battle(battle))
    assert chat.catch_up()[1].startswith("Correction. This no longer stands:\nA beat B")


def test_a_refusal_is_shown_and_tried_again_ever_more_slowly_with_nothing_lost(posted, chat):
    chat.answers = [(500, {}), (404, {}), (429, {"Retry-After": "90"})]
    posted.play("A", "B")
    posted.play("C", "D")
    for wait, shown in ((4, "status 500"), (8, "no longer knows that webhook"), (90, "asked for a pause")):
        chat.turn()
        assert waits() == wait and shown in posted.get(posted.organiser, "campaign").text
    asked = len(chat.asked)
    post_news()
    assert len(chat.asked) == asked
    assert [post[:8] for post in chat.catch_up()] == ["A beat B", "C beat D"]
    assert "not reaching" not in posted.get(posted.organiser, "campaign").text


def test_a_spent_allowance_is_waited_out(posted, chat):
    chat.answers = [(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "30"})]
    posted.play("A", "B")
    chat.turn()
    assert (len(chat.posts), waits()) == (1, 30)


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_is_not_followed(chat, status):
    chat.answers = [(status, {"Location": f"{chat.origin}/elsewhere"})]
    assert "redirect" in services.send(chat.slack, "Hello", "").failure and len(chat.asked) == 1


def test_the_address_is_in_no_page_log_or_download(posted, chat, caplog):
    chat.answers = [(500, {})]
    posted.play("A", "B")
    chat.turn()
    pages = [posted.get(posted.organiser, name).text for name in ("chat", "campaign", "log")]
    refused = connect(posted.organiser, f"https://example.com/{SECRET}").text
    assert "not a webhook of Discord or Slack" in refused
    assert SECRET not in "".join([*pages, refused, caplog.text, gzip.decompress(archive_of(posted.organiser)).decode()])


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.com/api/webhooks/1/a",
        "https://discord.com@example.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/channels/1/2",
        "https://discord.com/api/webhooks/1/../../users",
        "https://hooks.slack.com/services/T",
        "http://127.0.0.1/services/T/B/c",
    ],
)
def test_other_addresses_are_refused(address):
    with pytest.raises(Refused):
        services.checked_address(address)


def test_the_services_own_addresses_are_accepted():
    for address in (
        "https://discord.com/api/webhooks/12/a-B_c?thread_id=3",
        "https://hooks.slack.com/services/T1/B2/c3",
    ):
        assert services.checked_address(address) == address


def test_a_name_mentions_nobody_and_links_nowhere(chat):
    name = "@everyone <@1> <!channel> [x](https://evil.example) **bold** & co"
    for address in (chat.discord, chat.slack):
        assert services.send(address, name, "").sent
    discord, slack = chat.bodies
    assert discord["allowed_mentions"] == {"parse": []} and slack["mrkdwn"] is False
    for live in ("@everyone", "<@1>", "<!channel>", "https://", "evil.example"):
        assert live not in discord["content"] + slack["text"]
    assert "**" not in discord["content"] and chat.posts[0] == name + "\n"


def test_a_long_post_is_split_between_lines_within_discords_limit(chat):
    lines = [f"{number}. {'*🐀' * 40}" for number in range(200)]
    pieces = services.in_pieces(chat.discord, "\n".join(lines), 2000)
    assert "\n".join(pieces).splitlines() == lines
    assert max(len(services.escaped(chat.discord, each).encode("utf-16-le")) // 2 for each in pieces) <= 2000


def test_a_heros_death_is_told_and_a_henchmans_is_not(night, chat):
    connect(night.organiser, chat.slack, [Topic.TALES])
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("lost", down(ann["Mara"]) | down(ann["Spears"]))
    while ann.sequence.agenda[0]["stage"] == "injuries":
        ann.tap(*([1] * len(roll.sides) for roll in ann.page().context["progress"].rolls))
    [_, death] = chat.catch_up()
    assert "Mara" in death and "Spears" not in death and ann["Spears"].count == 2


def test_nothing_secret_on_the_map_is_posted(war, chat):
    connect(war.organiser, chat.slack)
    war.army(war.red, "The Hidden Host")
    war.meet()
    assert war.campaign.chain.entries.exclude(audience=None).exists()
    assert not [post for post in chat.catch_up() if "Hidden Host" in post]
    assert len(chat.posts) == 1


def test_the_winner_is_posted_and_crowned_in_the_keepsake(posted, chat):
    posted.play("A", "B")
    with acting(posted.organiser) as operation:
        close_season(operation)
    told, link = chat.catch_up()[-1].rsplit("\n", 1)
    assert re.search(r"\bA\b", told) and link == f"http://localhost{posted.url('finale')}"
    assert "Winner of the season" in posted.get(posted.player, "chronicle", round="all").text
