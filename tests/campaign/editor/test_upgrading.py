"""A corrected shipped rule reaches the campaigns that play by it."""

import pytest
from django.urls import reverse

from campaign.editor.publishing import upgrading
from campaign.editor.publishing.importing import import_pack
from campaign.editor.publishing.upgrading import HELD, MOVED, upgrade_campaign, upgrade_campaigns
from campaign.leagues.acting import acting
from campaign.leagues.members.operations import change_role
from campaign.leagues.models import Campaign, Member
from campaign.leagues.operations.campaigns import set_archived
from campaign.leagues.season.operations.awards import award_points
from campaign.leagues.season.operations.closing import close_season, reopen_season
from campaign.leagues.season.standings import standings
from campaign.ledger.verifying import verify_chain
from campaign.packs.store import publish_shipped, rules_for
from exploration.game import WarbandGame
from exploration.models import Sequence
from exploration.simulation.players import take_the_field
from rosters.rules.state import Item
from tests.campaign.archives.files import another_site, archive_of, take_in
from tests.factories import OrganiserFactory, UserFactory
from tests.support.club import browser_of
from tests.support.league import League
from tests.support.rule_changes import last_entry, players_of, price, rating, take_back, told

pytestmark = pytest.mark.slow

DEARER, DEARER_STILL = ("veteran_price: 2", "veteran_price: 3"), ("veteran_price: 3", "veteran_price: 4")
DOUBLED = ("sum(w.rating for w in warriors)", "2 * sum(w.rating for w in warriors)")
NEWS, BAD_NEWS = "An upgrade has updated the rules", "Updated rules could not be applied"


def veteran_price(league, setting="mordheim"):
    league.campaign.refresh_from_db()
    return rules_for(tuple(league.campaign.packs[setting])).numbers["veteran_price"]


def first_pages(user, league):
    return [browser_of(user).get(url).text for url in (reverse("home"), league.campaign.get_absolute_url())]


def pin(organiser, wanted="yes"):
    return organiser.post("move", pin=wanted, in_play=organiser.get("move").context["pins"])


def ship(settings, id, text):
    (settings.SHIPPED_PACKS / id).mkdir(exist_ok=True)
    (settings.SHIPPED_PACKS / id / "pack.yaml").write_text(f"format: 1\nid: {id}\nname: The {id}\n{text}\n")
    publish_shipped()


def test_a_campaign_moves_once_in_every_setting_and_the_log_says_what_changed(league, upgrade):
    assert upgrade_campaigns() == []
    upgrade(*DEARER)
    assert upgrade_campaigns() == [f"{league.campaign} has moved to the newest shipped rules."]
    assert veteran_price(league) == veteran_price(league, "lustria") == 3
    entry = last_entry(league)
    assert (entry.sentence, entry.actor) == (MOVED, None)
    assert [line.text for line in entry.lines] == ["Now in play: Mordheim, version 2.", "Veteran price: 2 → 3."]
    assert upgrade_campaigns() == [] and last_entry(league) == entry
    assert verify_chain(league.campaign.chain) is None


def test_each_organiser_is_told_until_they_have_looked(league, band, organiser, upgrade):
    with acting(league.organiser) as operation:
        change_role(operation, league.rival, Member.Role.ORGANISER)
    upgrade(*DOUBLED)
    upgrade_campaigns()
    assert rating(band) == 106
    assert all(NEWS in page for page in first_pages(organiser.user, league))
    assert not any(NEWS in page for page in first_pages(league.player.user, league))
    page = organiser.get("move", entry=last_entry(league).number).text
    assert "53 → 106" in page and "Move back" in page
    assert not any(NEWS in page for page in first_pages(organiser.user, league))
    assert all(NEWS in page for page in first_pages(league.rival.user, league))
    assert {organiser.get("move", entry=each).status_code for each in (1, "x", "9" * 30)} == {404}


@pytest.mark.parametrize("by_undo", [False, True])
def test_a_move_back_stands_until_a_later_correction(league, organiser, upgrade, by_undo):
    upgrade(*DEARER)
    upgrade_campaigns()
    if by_undo:
        take_back(league, last_entry(league).number)
    else:
        organiser.move(back=last_entry(league).number)
    publish_shipped()
    assert upgrade_campaigns() == [] and veteran_price(league) == 2
    assert "was moved back" in organiser.get("move").text
    upgrade(*DEARER_STILL)
    upgrade_campaigns()
    assert veteran_price(league) == 4


def test_a_change_to_a_setting_that_it_does_not_play_leaves_a_move_back_standing(league, organiser, upgrade, settings):
    upgrade(*DEARER)
    upgrade_campaigns()
    organiser.move(back=last_entry(league).number)
    ship(settings, "fens", "extends: mordheim")
    assert upgrade_campaigns() == [] and veteran_price(league) == 2


def test_pinned_rules_stay_until_they_are_unpinned(league, organiser, upgrade):
    pin(organiser)
    assert "pinned" in last_entry(league).sentence
    upgrade(*DEARER)
    assert upgrade_campaigns() == [] and veteran_price(league) == 2
    organiser.move()
    upgrade(*DEARER_STILL)
    assert upgrade_campaigns() == [] and veteran_price(league) == 3
    assert "when the server next starts" in pin(organiser, "no").text
    upgrade_campaigns()
    assert veteran_price(league) == 4
    assert verify_chain(league.campaign.chain) is None


def test_a_pin_is_of_the_rules_that_its_page_showed(league, organiser, upgrade):
    shown = organiser.get("move").context["pins"]
    upgrade(*DEARER)
    upgrade_campaigns()
    assert "nothing was pinned" in told(organiser.post("move", pin="yes", in_play=shown))
    assert not upgrading.is_pinned(league.campaign)


def test_a_pin_goes_with_the_archive(league, organiser, upgrade):
    pin(organiser)
    upgrade(*DEARER)
    assert upgrade_campaign(take_in(archive_of(league.organiser), copy=True).campaign) == ""


def test_edits_and_house_rules_in_play_are_kept_and_newer_ones_still_wait(league, organiser, site_admin, upgrade):
    site_admin.publish(price("axe", 1))
    organiser.publish(price("sword", 7))
    organiser.move()
    site_admin.publish(price("axe", 2))
    organiser.publish(price("sword", 8))
    import_pack({"pack.yaml": "format: 1\nid: fens\nname: The Fens\nextends: mordheim\n"})
    upgrade(*DEARER)
    upgrade_campaigns()
    assert veteran_price(league) == 3 and "fens" not in league.campaign.packs
    assert [organiser.rules.items[id].cost for id in ("axe", "sword")] == [1, 7]
    organiser.move()
    assert [organiser.rules.items[id].cost for id in ("axe", "sword")] == [2, 8]


def test_an_uploaded_pack_keeps_its_version_on_the_newer_shipped_one(db, upgrade):
    fens = "format: 1\nid: fens\nname: The Fens\nextends: lustria\nitems: {{sword: {{cost: {}}}}}\n"
    import_pack({"pack.yaml": fens.format(7)})
    OrganiserFactory(user__username="olga", name="Wet", setting="fens")
    import_pack({"pack.yaml": fens.format(8)})
    upgrade(*DEARER)
    upgrade_campaigns()
    rules = Campaign.objects.get().rules
    assert (rules.numbers["veteran_price"], rules.items["sword"].cost) == (3, 7)


def test_an_uploaded_pack_that_no_longer_fits_holds_back_only_those_who_play_it(db, upgrade):
    import_pack(
        {"pack.yaml": "format: 1\nid: fens\nname: Fens\nextends: mordheim\nskills: {web-of-steel: {text: Hops.}}\n"}
    )
    user = UserFactory(username="olga")
    for setting in ("fens", "mordheim"):
        OrganiserFactory(user=user, name=setting, setting=setting)
    upgrade("  web-of-steel:", "  tumbler:")
    held, moved = upgrade_campaigns()
    assert held.startswith("fens stays on its rules. It plays with Fens, version 1, which does not fit")
    assert moved.startswith("mordheim has moved") and upgrade_campaigns() == [held]


def test_a_new_shipped_setting_arrives_with_the_edits_in_play(league, organiser, site_admin, upgrade, settings):
    site_admin.publish(price("axe", 1))
    organiser.move()
    ship(settings, "fens", "extends: lustria")
    upgrade_campaigns()
    league.campaign.refresh_from_db()
    assert rules_for(tuple(league.campaign.packs["fens"])).items["axe"].cost == 1
    assert "is up to date" in organiser.get("move").text


def test_house_rules_that_no_longer_fit_hold_it_and_it_says_so_once(league, organiser, upgrade):
    organiser.publish(lambda rules: rules["skills"]["web-of-steel"].update(text="Tumbles."), move="yes")
    pins = league.campaign.packs
    upgrade("  web-of-steel:", "  tumbler:")
    assert "Its house rules do not fit" in upgrade_campaigns()[0]
    entry = last_entry(league)
    upgrade_campaigns()
    assert entry.sentence == HELD and last_entry(league) == entry
    assert Campaign.objects.get().packs == pins
    assert all(BAD_NEWS in page for page in first_pages(organiser.user, league))
    page = organiser.get("move").text
    assert "could not move this campaign" in page and "Mend the house rules" in page
    assert not any(BAD_NEWS in page for page in first_pages(organiser.user, league))
    organiser.mend()
    assert "tumbler" in organiser.rules.skills and upgrade_campaigns() == []


def test_site_edits_that_no_longer_fit_are_not_dropped_behind_its_back(league, organiser, site_admin, upgrade):
    site_admin.publish(lambda rules: rules["skills"]["web-of-steel"].update(text="Tumbles."))
    organiser.move()
    upgrade("  web-of-steel:", "  tumbler:")
    assert "Site edits to Mordheim, version 1, which does not fit" in upgrade_campaigns()[0]
    assert Campaign.objects.get().rules.skills["web-of-steel"].text == "Tumbles."


def test_a_roster_with_something_that_the_new_rules_lack_holds_it(league, band, upgrade):
    band.befall(lambda sheet: sheet.roster.warriors[0].skills.append("web-of-steel"))
    upgrade("  web-of-steel:", "  tumbler:")
    assert "no working rule for Web of Steel (The Gilded Halberds)" in upgrade_campaigns()[0]
    assert "web-of-steel" in Campaign.objects.get().rules.skills


def test_a_roster_that_the_new_rules_cannot_rate_holds_it(league, band, upgrade):
    upgrade(DOUBLED[0], "1 // (warband.size - 5)")
    assert "one of them fails" in upgrade_campaigns()[0]
    assert rating(band) == 53 and last_entry(league).sentence == HELD


def test_a_roster_that_a_correction_forbids_moves_and_is_named(league, band, organiser, upgrade, settings):
    def ship_bell(more=""):
        bell = f"items:\n  bell: {{name: Bell, category: misc{more}}}\n"
        (settings.SHIPPED_PACKS / "mordheim" / "items-bell.yaml").write_text(bell)
        publish_shipped()
        upgrade_campaigns()
        league.campaign.refresh_from_db()

    def give(sheet):
        sheet.roster.items.append(Item(id=sheet.new_id(), type="bell", name="Bell", holder=sheet.roster.living[-1].id))

    ship_bell(", for_henchmen: true")
    band.befall(give)
    ship_bell()
    [touch] = organiser.get("move", entry=last_entry(league).number).context["impact"].touches
    assert touch.notes[-1].startswith("Against the new rules") and touch.notes[-1].endswith("Bell. For Heroes only.")


def test_a_closed_season_and_an_archived_campaign_stay_until_they_run_again(league, band, organiser, upgrade):
    shelved = League("Shelved", "s")
    with acting(shelved.organiser) as operation:
        set_archived(operation, True)
    with acting(league.organiser) as operation:
        award_points(operation, band.warband.entrant, 1, "Best painted")
        close_season(operation)
    upgrade(*DOUBLED)
    assert upgrade_campaigns() == [] and upgrade_campaign(Campaign.objects.get(closed=True)) == ""
    assert [each.rating for each in standings(Campaign.objects.get(closed=True))] == [rating(band)] == [53]
    assert "The season is closed" in organiser.get("move").text
    with acting(league.organiser) as operation:
        reopen_season(operation)
    with acting(shelved.organiser, housekeeping=True) as operation:
        set_archived(operation, False)
    assert len(upgrade_campaigns()) == 2 and rating(band) == 106


def test_a_sequence_under_way_finishes_on_its_own_rules(league, organiser, upgrade):
    players = players_of(league, 1, "reikland", "skaven")
    side, _ = take_the_field(players)
    players[0].post_battle(side, until_stage=list(organiser.rules.sequences["post-battle"])[2])
    sequence, old = Sequence.objects.get(finished=None, kind="post-battle"), list(league.campaign.stack)
    upgrade(*DOUBLED)
    assert "has moved" in upgrade_campaigns()[0]
    players[0].play_out(sequence)
    assert last_entry(league).content["packs"] == old


def test_a_downgrade_moves_nobody_to_older_rules_and_the_next_upgrade_catches_up(league, upgrade):
    upgrade(*DEARER)
    upgrade_campaigns()
    later = League("Later", "l")
    upgrade(*reversed(DEARER))
    meanwhile = League("Meanwhile", "m")
    assert upgrade_campaigns() == []
    assert [veteran_price(each) for each in (league, later, meanwhile)] == [3, 3, 2]
    upgrade(*DEARER)
    assert upgrade_campaigns() == ["Meanwhile has moved to the newest shipped rules."]


def test_a_downgrade_to_a_release_that_the_site_never_ran_moves_nobody(db, upgrade, monkeypatch):
    monkeypatch.setattr("campaign.packs.store.metadata.version", lambda name: "90.10.0")
    upgrade(*DEARER)
    league = League()
    monkeypatch.setattr("campaign.packs.store.metadata.version", lambda name: "90.9.0")
    upgrade(*DEARER_STILL)
    assert upgrade_campaigns() == [] and veteran_price(league) == 3


@pytest.mark.parametrize(("release", "then"), [("0.0.1", 2), ("90.0.0", 3)])
def test_an_imported_campaign_follows_only_if_it_comes_from_an_earlier_release(db, upgrade, monkeypatch, release, then):
    with another_site(), monkeypatch.context() as patch:
        patch.setattr("campaign.packs.store.metadata.version", lambda name: release)
        upgrade(*DEARER)
        content = archive_of(League().organiser)
    upgrade_campaign(take_in(content).campaign)
    assert Campaign.objects.get().rules.numbers["veteran_price"] == then


def test_a_server_that_comes_second_finds_nothing_to_do(league, upgrade):
    upgrade(*DEARER)
    as_the_second_read_it = Campaign.objects.get()
    upgrade_campaigns()
    entry = last_entry(league)
    assert upgrade_campaign(as_the_second_read_it) == "" and last_entry(league) == entry


def test_one_campaigns_failure_stops_no_other_and_is_tried_again(league, band, upgrade, monkeypatch, caplog):
    def settle(game, operation):
        raise KeyError("a fault of ours")

    other = League("Other", "o")
    upgrade(*DEARER)
    with monkeypatch.context() as patch:
        patch.setattr(WarbandGame, "rules_changed", settle)
        failed, _ = upgrade_campaigns()
    assert "The move failed" in failed and "a fault of ours" in caplog.text
    assert (veteran_price(league), veteran_price(other)) == (2, 3)
    assert verify_chain(league.campaign.chain) is None
    upgrade_campaigns()
    assert veteran_price(league) == 3
    assert not any(BAD_NEWS in page for page in first_pages(league.organiser.user, league))
