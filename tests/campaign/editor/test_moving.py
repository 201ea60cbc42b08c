import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaign.editor.publishing.importing import import_pack
from campaign.editor.publishing.moving import move
from campaign.engine.errors import Refused
from campaign.leagues.acting import acting
from campaign.leagues.models import Round
from campaign.leagues.season.operations.rounds import plan_round
from campaign.packs.store import rules_for
from exploration.models import Sequence
from exploration.simulation.players import fight, take_the_field
from rosters.rules.state import Item
from tests.support.club import browser_of
from tests.support.league import Band, League
from tests.support.rule_changes import double_ratings, last_entry, players_of, price, rating, take_back, told

pytestmark = pytest.mark.slow

FENS = {"pack.yaml": "format: 1\nid: fens\nname: The Fens\nextends: mordheim\n"}
BELL_MACE = {"bell-mace": {"name": "Bell mace", "category": "melee"}}


def test_the_preview_names_who_is_touched(band, organiser):
    def edit(rules):
        price("sword", 7)(rules)
        double_ratings(rules)
        del rules["warbands"]["reikland"]["fighters"]["champion"]

    organiser.publish(edit)
    [touch] = organiser.get("move").context["impact"].touches
    # Five models at 5 each, with a captain's 20 experience and a champion's 8.
    assert (touch.entrant.rating, touch.rating) == (53, 106)
    assert touch.notes[0].startswith("Sword changes: Kurt Adler, ")
    assert touch.notes[1] == "Champion is removed, but stays on the roster: Mara Voss."


def test_a_move_is_one_entry_with_the_new_ratings_and_no_change_of_purse(league, band, organiser):
    other, before = League("Other", "o").campaign, last_entry(league).number
    organiser.edit(double_ratings)
    organiser.publish(price("sword", 5), move="yes")
    entry = last_entry(league)
    assert entry.number == before + 1
    assert {change["kind"] for change in entry.content["changes"]} == {"campaign", "entrant"}
    assert {"Sword: price 10 → 5.", "The Gilded Halberds: rating 53 → 106."} <= {line.text for line in entry.lines}
    assert (rating(band), band.gold, organiser.rules.items["sword"].cost) == (106, 290, 5)
    other.refresh_from_db()
    assert rules_for(other.stack).items["sword"].cost == 10


def test_a_draft_keeps_its_gold_when_the_starting_purse_changes(league, draft, organiser):
    draft.hire("mercenary-captain")
    organiser.publish(lambda rules: rules["warbands"]["reikland"]["purse"].update(gold="50"), move="yes")
    moved = last_entry(league).number
    assert draft.gold == 440
    draft.hire("champion")
    assert draft.gold == 405
    later = league.found(member=league.rival)
    assert later.gold == 50
    take_back(league, moved)
    later.hire("youngblood")
    draft.hire("youngblood")
    assert (draft.gold, later.gold) == (390, 35)


def test_moving_back(league, band, organiser):
    pins = league.campaign.packs
    organiser.publish(double_ratings, move="yes")
    organiser.move(back=last_entry(league).number)
    assert (league.campaign.packs, rating(band)) == (pins, 53)
    organiser.move()
    assert rating(band) == 106
    assert organiser.get("move", back=1).status_code == 404


def test_the_version_moved_back_to_can_be_published_again(league, organiser):
    organiser.publish(price("sword", 7), move="yes")
    organiser.publish(price("sword", 8), move="yes")
    organiser.move(back=last_entry(league).number)
    organiser.post("version", 1, revision=organiser.draft.revision)
    assert "Version 3 is published. The campaign now plays by it." in told(organiser.publish(move="yes"))
    assert organiser.rules.items["sword"].cost == 7
    assert "is up to date" in organiser.get("move").text


def test_undoing_a_move_rerates_a_warband_founded_since(league, band, organiser):
    organiser.publish(double_ratings, move="yes")
    moved = last_entry(league).number
    later = league.found(member=league.rival)
    later.hire("mercenary-captain")
    assert rating(later) == 50
    take_back(league, moved)
    assert (rating(band), rating(later)) == (53, 25)


def test_a_waiting_update_is_announced_and_can_be_taken_in_parts(league, organiser, site_admin):
    settings, rules = (reverse(name, args=[league.campaign.slug]) for name in ("campaign-settings", "rules"))
    assert "waiting" not in organiser.browser.get(settings).text
    site_admin.publish(price("axe", 1))
    organiser.publish(price("sword", 7))
    assert "See what would change" in organiser.browser.get(settings).text
    assert "An organiser can move the campaign" in browser_of(league.player.user).get(rules).text
    organiser.move(part="house")
    assert [organiser.rules.items[id].cost for id in ("sword", "axe")] == [7, 5]
    organiser.move()
    assert [organiser.rules.items[id].cost for id in ("sword", "axe")] == [7, 1]
    assert "waiting" not in organiser.browser.get(settings).text


def test_a_stale_preview_moves_nothing(organiser, site_admin):
    site_admin.publish(price("axe", 1))
    previewed = organiser.get("move").context["previewed"]
    site_admin.publish(price("axe", 99))
    assert "changed since" in told(organiser.post("move", previewed=previewed))
    assert organiser.rules.items["axe"].cost == 5


def test_a_player_cannot_move(league):
    with pytest.raises(PermissionDenied), acting(league.player) as operation:
        move(operation, {})


def test_a_rating_that_cannot_be_worked_out_stops_the_move(band, organiser):
    organiser.publish(lambda rules: rules["figures"]["rating"].update(value="1 // (warband.size - 5)"))
    assert "one of them fails" in told(organiser.move())
    assert rating(band) == 53


def test_house_rules_that_no_longer_fit_are_refused_and_can_be_mended(league, organiser, upgrade):
    organiser.edit(price("sword", 7))
    organiser.publish(lambda rules: rules["skills"]["web-of-steel"].update(text="Tumbles."), move="yes")
    pins = league.campaign.packs
    upgrade("  web-of-steel:", "  tumbler:")
    page = organiser.move()
    assert "The skill “Web of steel”" in page.text and "the newer rules no longer have it" in page.text
    assert league.campaign.packs == pins
    assert organiser.get("mend").context["dropped"] == ["the skill “Web of steel”"]
    organiser.mend()
    assert organiser.rules.items["sword"].cost == 7
    assert "tumbler" in organiser.rules.skills
    assert "Nothing to publish" in organiser.get("publish").text
    assert organiser.get("version", 2).context["differences"]


def test_a_setting_in_use_stays_pinned(league, organiser):
    import_pack(FENS)
    organiser.edit(price("sword", 7))
    organiser.publish()
    organiser.move()
    moved = last_entry(league).number
    with acting(league.organiser) as operation:
        plan_round(operation, Round.objects.get(campaign=operation.campaign), "fens")
    with pytest.raises(Refused, match="uses the setting fens"):
        take_back(league, moved)
    organiser.move(back=moved)
    assert (organiser.rules.name, organiser.rules.items["sword"].cost) == ("The Fens", 10)


def test_a_sequence_under_way_finishes_on_its_own_version(league, organiser):
    players = players_of(league, 1, "reikland", "skaven")
    side, _ = take_the_field(players)
    players[0].post_battle(side, until_stage=list(organiser.rules.sequences["post-battle"])[2])
    sequence, old = Sequence.objects.get(finished=None, kind="post-battle"), list(league.campaign.stack)
    organiser.publish(double_ratings, move="yes")
    players[0].play_out(sequence)
    assert last_entry(league).content["packs"] == old
    band = Band(league.player, players[0].warband)
    assert rating(band) == band.sheet.rating


def without(written, gone):
    """Part of a pack, without any mention of these ids in its lists and mappings."""
    if isinstance(written, dict):
        return {key: without(each, gone) for key, each in written.items() if key not in gone}
    if isinstance(written, list):
        return [without(each, gone) for each in written if not (isinstance(each, str) and each in gone)]
    return written


@pytest.mark.parametrize(("seed", "whole_type"), [(1, False), (2, True)])
def test_what_was_removed_still_works_on_every_page_and_through_battles(league, organiser, seed, whole_type):
    def remove(rules):
        if whole_type:
            rules.update(without(rules, {"reikland"}))
        else:
            for fighter in ("mercenary-captain", "champion", "warrior"):
                del rules["warbands"]["reikland"]["fighters"][fighter]
        del rules["items"]["bell-mace"], rules["skills"]["web-of-steel"]

    def keepsakes(sheet):
        sheet.roster.warriors[0].skills.append("web-of-steel")
        for holder in (None, sheet.roster.warriors[0].id):
            sheet.roster.items.append(Item(id=sheet.new_id(), type="bell-mace", name="Bell mace", holder=holder))

    organiser.publish(lambda rules: rules["items"].update(BELL_MACE), move="yes")
    players = players_of(league, seed, "reikland", "skaven")
    band = Band(league.player, players[0].warband)
    band.befall(keepsakes)
    gold = band.gold
    assert "now plays by it" in told(organiser.publish(remove, move="yes"))
    assert band.gold == gold
    for _ in range(2):
        for page in ("warband", "fallen", "trading-post", "manage-warband", "new-battle"):
            assert band.get(page).status_code in (200, 302)
        for warrior in band.sheet.roster.living:
            assert band.get("warrior", warrior.id).status_code == 200
            assert band.get("confirm-dismissal", warrior.id).status_code in (200, 302)
        if all(player.sheet.roster.status == "active" for player in players):
            fight(players)
    assert band.warband.sequences.filter(kind="post-battle", finished__isnull=False).exists()
    browser = browser_of(league.player.user)
    for sequence in band.warband.sequences.all():
        assert browser.get(sequence.get_absolute_url(), follow=True).status_code == 200
    for side in band.warband.entrant.sides.all():
        for name, id in (("side", side.uuid), ("battle", side.battle.uuid)):
            assert browser.get(reverse(name, args=[league.campaign.slug, id]), follow=True).status_code == 200


def test_a_draft_whose_type_was_removed_keeps_its_gold_and_its_pages(draft, organiser):
    captain = draft.hire("mercenary-captain")
    organiser.publish(lambda rules: rules.update(without(rules, {"reikland"})), move="yes")
    assert "reikland" not in organiser.rules.warbands
    for page in (("warband",), ("muster",), ("warrior", captain.id)):
        assert draft.get(*page).status_code == 200
    draft.dismiss(captain.id)
    assert draft.gold == 500
