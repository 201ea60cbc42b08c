import pytest
from django.urls import reverse

from campaign.engine.errors import Refused
from campaign.leagues.models import Entrant
from rosters.rules import legality, market, recruiting
from rosters.store import warband_rules
from tests.support.club import browser_of


def test_every_type_has_a_legal_ready_made_warband_that_spends_its_gold(league):
    rules = warband_rules(league.campaign.stack)
    assert len(rules.warbands) == 55
    for type_id, kind in rules.warbands.items():
        band = league.found(type_id, ready_made=True)
        sheet = band.sheet
        assert [str(breach) for breach in legality.breaches(sheet)] == [], type_id
        assert 0 <= band.gold <= kind.purse["gold"] // 10, type_id
        assert sheet.roster.leader or "chooses_leader" in kind.tags
        assert len(sheet.heroes) >= 2 and sheet.size >= (4 if "ogre" in kind.tags else 6), type_id
        assert all(hero.name != hero.title for hero in sheet.heroes), type_id
        assert len({warrior.name for warrior in sheet.roster.warriors}) == len(sheet.roster.warriors)
        assert sheet.roster.gear(sheet.heroes[0]), type_id
        assert band.get(equip=sheet.heroes[0].id).status_code == 200
        band.muster()
        assert not band.last_entry.content["flagged"]
        for page in (("warband",), ("trading-post",), ("warrior", sheet.heroes[0].id)):
            assert band.get(*page).status_code == 200


def test_no_hired_sword_breaks_a_rule_with_the_gear_that_he_brings(draft):
    for type_id, kind in draft.sheet.rules.hired_swords.items():
        for kit in range(len(kind.kits) or 1):
            sheet = draft.sheet
            assert legality.of_warrior(sheet, recruiting.sign_on(sheet, type_id, kind, kit=kit)) == [], type_id


def test_the_form_founds_a_ready_made_warband_once_however_often_it_is_sent(league):
    client, url = browser_of(league.player.user), reverse("new-warband", args=[league.campaign.slug])
    sent = {"key": "k", "type": "skaven", "name": "Skitterclaw", "ready_made": "1"}
    first, second = client.post(url, sent), client.post(url, sent)
    entrant = Entrant.objects.get()
    assert first.url == second.url == entrant.url_in(league.campaign)
    assert (entrant.name, entrant.status, entrant.player) == ("Skitterclaw", "draft", league.player)
    assert entrant.rating > 0


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ({"type": "dragons"}, "Choose a type of warband."),
        ({"name": "x" * 61}, "at most 60 characters"),
        ({"name": "the gilded  halberds"}, "already has a warband called"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(league, draft, sent, reason):
    sent = {"key": "k", "type": "skaven", "name": "Skitterclaw"} | sent
    page = browser_of(league.rival.user).post(reverse("new-warband", args=[league.campaign.slug]), sent).text
    assert reason in page and f'value="{sent["name"]}"' in page
    assert Entrant.objects.count() == 1


def test_a_neutral_warband_picks_good_or_evil(league):
    neutral = next(id for id, kind in warband_rules(league.campaign.stack).warbands.items() if kind.alignments)
    tags = league.found(neutral, alignment="evil").sheet.roster.tags
    assert "evil" in tags and "good" not in tags
    with pytest.raises(Refused, match="must be good or evil"):
        league.found(neutral, alignment="undead")


def test_unnamed_warbands_of_one_type_can_be_told_apart(league):
    names = [league.found().sheet.roster.name for _ in range(2)]
    assert names == ["Reikland Mercenaries", "Reikland Mercenaries 2"]


def test_a_muster_with_rules_broken_needs_a_reason_and_is_flagged(draft):
    draft.hire("champion")
    page = draft.post("muster").text
    assert "needs its Mercenary Captain" in page and "at least 3 warriors" in page
    assert "This field is required" in draft.post("muster", reason=" ").text
    assert draft.sheet.roster.status == "draft"
    draft.post("muster", reason="A duel league")
    assert draft.sheet.roster.status == "active"
    assert draft.last_entry.content["flagged"]
    assert "Reason: A duel league" in [line.text for line in draft.last_entry.lines]


def test_a_warband_musters_once_and_never_empty(league, band):
    with pytest.raises(Refused, match="already mustered"):
        band.muster()
    with pytest.raises(Refused, match="Hire someone"):
        league.found().muster(override="Why not")


def test_a_draft_refunds_everything(draft):
    group = draft.hire("warrior", count=3)
    draft.buy_for(group.id, "sword")
    draft.buy_for(group.id, "shield")
    draft.return_item(draft.item("shield", group).id)
    assert draft.gold == 500 - 105
    draft.dismiss(group.id, 1)
    assert draft.gold == 500 - 70
    draft.dismiss(group.id)
    roster = draft.sheet.roster
    assert (draft.gold, roster.warriors, roster.items) == (500, [], [])


def test_free_gear_cannot_be_farmed_in_a_draft(draft):
    dagger = draft.item("dagger", draft.hire("champion"))
    with pytest.raises(Refused, match="comes free"):
        draft.move_item(dagger.id, None)
    with pytest.raises(Refused, match="came free"):
        draft.return_item(dagger.id)


def test_a_draft_buys_rare_items_of_its_list_with_no_roll_and_no_others(draft):
    captain = draft.hire("mercenary-captain")
    draft.buy_for(captain.id, "duelling-pistol")
    assert draft.gold == 500 - 60 - 25
    with pytest.raises(Refused, match="Rare"):
        draft.buy_for(captain.id, "lucky-charm")


def test_gear_moved_in_a_draft_costs_what_its_new_holder_would_pay(league):
    cult = league.found("possessed")
    cult.buy_for(None, "bow")
    assert cult.gold == 500 - 10
    cult.move_item(cult.item("bow").id, cult.hire("magister").id)
    assert cult.gold == 500 - 70 - 15


def test_a_founding_rebate_follows_the_purchase(league):
    kislev = league.found("kislevites")
    captain = kislev.hire("druzhina-captain")
    kislev.buy_for(captain.id, "light-armour")
    assert kislev.gold == market.founding_gold(kislev.sheet) == 500 - 60 - 10
    kislev.return_item(kislev.item("light-armour", captain).id)
    assert kislev.gold == 500 - 60


def test_a_retired_warband_stays_on_file_and_changes_no_more(band):
    assert "has retired" in band.post("retire-warband").text
    for change in (lambda: band.hire("youngblood"), lambda: band.buy_for(None, "sword"), band.retire):
        with pytest.raises(Refused, match="retired"):
            change()
    assert band.sheet.size == 5


def test_a_warband_left_unnamed_is_asked_for_a_name_as_it_musters(league):
    league.found(member=league.rival, name="The Pikes")
    band = league.found(ready_made=True)
    assert 'name="name"' in band.get("muster").text
    assert "The Pikes" in band.post("muster", name="The Pikes").text
    assert band.sheet.roster.status == "draft"
    assert "The Bills are mustered" in band.post("muster", name="The Bills").text
    assert (band.sheet.roster.name, band.sheet.roster.status) == ("The Bills", "active")


def test_a_named_warband_is_not_asked_again(league):
    assert 'name="name"' not in league.found(name="The Pikes", ready_made=True).get("muster").text
