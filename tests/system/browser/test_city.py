"""Two rounds on the city map, with a trade, a photo and a write-up, told to a chat that is down at first."""

from django.urls import reverse
from playwright.sync_api import expect

from campaign.ledger.verifying import verify_chain
from tests.factories import OrganiserFactory
from tests.support.photos import photo
from tests.system.browser.test_evening import sheet_of
from tests.system.browser.thumb import join_and_muster, load_dice, signed_in


def after_the_battle(thumb):
    thumb.press("Start the post-battle")
    thumb.play_on()


def test_two_rounds(phone, desktop, live_server, chat, monkeypatch):
    load_dice(monkeypatch)
    seat = OrganiserFactory(name="Damned", setting="mordheim")
    olga = signed_in(desktop(), seat.user, live_server)
    olga.page.goto(reverse("set-up", args=["damned"]))
    for switch in ("districts of its map", "Warbands may trade"):
        olga.page.get_by_label(switch).check()
    olga.press("Put it into play")
    olga.page.goto(reverse("chat", args=["damned"]))
    olga.page.get_by_label("The webhook's address").fill(chat.discord)
    olga.page.get_by_label("Notable deaths and finds").uncheck()
    olga.press("Save")
    chat.answers = [(503, {})] * 2
    link = reverse("join", args=[seat.campaign.invites.get().token])
    ann = join_and_muster(phone(), link, "ann", "The Halberds", "Reikland Mercenaries")
    bob = join_and_muster(phone(), link, "bob", "The Wolves", "Middenheim")

    def play(winner, loser, against, district):
        winner.press("Log a battle")
        winner.press(against)
        winner.page.get_by_label("District").select_option(district)
        winner.press("Fight there")
        winner.tap(winner.page.get_by_label("Won"))
        after_the_battle(winner)
        loser.page.goto(reverse("my-entrant", args=["damned"]))
        loser.press("Start the post-battle")
        after_the_battle(loser)
        chat.turn()

    play(ann, bob, "The Wolves", "west-gate")
    ann.press("The story, with write-ups and photos")
    ann.page.get_by_label("Your write-up").fill("We came in at dusk.")
    ann.press("Save the write-up")
    ann.press("Add or delete photos")
    ann.page.get_by_label("Photo").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo()})
    ann.press("Add it")
    expect(ann.page.get_by_role("img", name="A photo by The Halberds")).to_have_js_property("complete", True)

    gold = [sheet_of(name).roster.purse["gold"] for name in ("The Halberds", "The Wolves")]
    ann.page.goto(reverse("my-entrant", args=["damned"]))
    ann.press("Trade with a rival")
    ann.press("The Wolves")
    ann.page.locator("[name=give_gold]").fill("3")
    ann.press("Send the offer")
    bob.page.goto(reverse("my-entrant", args=["damned"]))
    bob.press("Decide")
    bob.press("Accept")
    assert [sheet_of(name).roster.purse["gold"] for name in ("The Halberds", "The Wolves")] == [
        gold[0] - 3,
        gold[1] + 3,
    ]

    olga.page.goto(reverse("campaign", args=["damned"]))
    expect(olga.page.get_by_text("News is not reaching your chat.")).to_be_visible()
    olga.page.goto(reverse("new-round", args=["damned"]))
    olga.page.get_by_label("Round robin").check()
    olga.send(olga.page.locator(".button.primary").last)
    bob.page.goto(reverse("my-entrant", args=["damned"]))
    play(bob, ann, "The Halberds", "raven-barracks")
    bob.page.goto(reverse("city", args=["damned"]))
    expect(bob.page.locator("#raven-barracks")).to_contain_text("Controlled by The Wolves")
    expect(bob.page.locator("#west-gate")).to_contain_text("Controlled by The Halberds")
    bob.page.goto(reverse("chronicle", args=["damned"], query={"round": "all"}))
    expect(bob.page.get_by_text("We came in at dusk.")).to_be_visible()

    assert not chat.posts
    starts = [
        "News of Damned",
        "The Halberds beat",
        "The standings after round 1",
        "Round 2 is paired",
        "The Wolves beat",
    ]
    assert [post[: len(start)] for post, start in zip(chat.catch_up(), starts, strict=True)] == starts
    seat.campaign.chain.refresh_from_db()
    assert verify_chain(seat.campaign.chain) is None
