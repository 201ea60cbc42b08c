"""A team's pages between expeditions."""

import re

import pytest

from campaign.leagues.season.operations.rounds import start_round
from exploration.expeditions.operations import playing, teams
from exploration.expeditions.operations.training import training_due
from exploration.models import Sequence
from exploration.sequences.progress import progress_of
from rosters.models import Warband
from rosters.store import OpenRoster
from tests.exploration.expeditions.scripted import HUMAN
from tests.support.expeditions import give

SLAYER = {"title": "Troll Slayer", "tier": "core", "points": 11, "abilities": "Slayer, Unbreakable", "gear": "axe"}
SLAYER |= {f"score-{id}": value for id, value in HUMAN.items()}
GOLD = ((5,), (1,), (6,))


def set_gold(player, gold):
    def change(operation):
        opened = OpenRoster(operation, player.warband.uuid)
        opened.sheet.roster.purse["gold"] = gold
        opened.save()
        operation.ledger.log("test", "A windfall")

    player.do(change)


def test_building_a_team_from_an_army_book(deeps):
    dora = deeps.join("dora")
    assert "Enter a troop from your army book" in dora.send("new-team", type="own-army-book", name="Karak")
    dora.warband = Warband.objects.get(entrant__name="Karak")
    id = dora.warband.uuid
    assert "Enlist someone first" in dora.send("muster-team", id)
    page = dora.send("enter-troop", id, **SLAYER | {"tier": "special"})
    assert "needs 3 more Core" in page and "Not ready to muster" in dora.send("muster-team", id)
    dora.send("dismiss-member", id, dora.first.id)
    page = dora.send("enter-troop", id, **SLAYER | {"points": 51})
    assert "Needs 1 more Rep" in page and "Slayer, Unbreakable" in page
    assert "Toughness is a whole number" in dora.send("enter-troop", id, **SLAYER | {"score-T": ""})
    dora.send("enter-troop", id, **SLAYER, other_gear="Ale")
    for _ in range(2):
        dora.send("troops", id, troop=dora.first.id)
    dora.send("enter-troop", id, **SLAYER | {"title": "Runesmith", "tier": "special", "abilities": "casting"})
    assert "Needs 5 more Rep" in dora.send("troops", id, troop=dora.first.id)
    dora.send("dismiss-member", id, dora.first.id)
    assert "Not ready to muster" in dora.send("muster-team", id)
    dora.send("troops", id, troop=dora.first.id)
    assert "are mustered" in dora.send("muster-team", id)
    page = dora.read("team-member", id, dora.first.id)
    assert "The next skill costs 3 XP" in page and "Sponsor’s: Axe, Ale" in page
    assert dora.sheet.total("caster") == 1 and dora.warband.entrant.rating == 50


def test_upgrading_to_a_champion_and_replacing(deeps):
    anna, id = deeps.anna, deeps.anna.warband.uuid
    free_company = anna.sheet.roster.living[-2]
    anna.send("dismiss-member", id, free_company.id)
    upgrade = f"?upgrade={anna.first.id}"
    assert 'value="Halberdier"' in anna.read("enter-troop", id, upgrade=anna.first.id)
    anna.send("enter-troop", id, query=upgrade, **SLAYER | {"title": "Sergeant", "score-A": 2})
    assert (anna.first.title, anna.first.points, anna.first.profile["A"]) == ("Sergeant", 11, 2)
    assert "replaces" in anna.send("troops", id, query=f"?replace={anna.first.id}", troop="empire.archer")


def test_only_the_teams_own_gear_sells_and_at_half_price(deeps):
    anna, id = deeps.anna, deeps.anna.warband.uuid
    crossbow, issued = give(deeps, anna, "crossbow"), anna.sheet.roster.gear(anna.first)[0]
    assert "belongs to the sponsor" in anna.send("team-gear", id, item=issued.id, sell=1)
    assert "belongs to the sponsor" in anna.send("team-gear", id, item=issued.id, to="")
    anna.send("team-gear", id, item=crossbow.id, sell=1)
    assert anna.sheet.roster.purse["gold"] == 12 and "Needs 8 gold more" in anna.send(
        "team-gear", id, buy="light-armour"
    )
    anna.send("team-gear", id, buy="helmet")
    [helmet] = anna.sheet.roster.gear(None)
    anna.send("team-gear", id, item=helmet.id, to=anna.first.id)
    assert "Own: Helmet" in anna.read("team", id) and anna.warband.entrant.rating == 50 + 2 + 10
    deeps.set_out()
    assert "out on an expedition" in anna.send("team-gear", id, item=helmet.id, sell=1)


def test_a_trade_needs_the_other_teams_consent(deeps):
    anna, bert = deeps.anna, deeps.bert
    bow, shield = give(deeps, anna, "long-bow"), give(deeps, bert, "shield")

    def offer(**more):
        return anna.send("trade-item", anna.warband.uuid, bow.id, team=bert.warband.uuid, **more)

    assert "have only 0 gold" in offer() and not Sequence.objects.exists()
    set_gold(bert, 9)
    offer()
    bert.answer_with("Decline")
    offer()
    anna.send("withdraw-sequence", Sequence.objects.latest("pk").uuid)
    assert "And they pay 5 gold" in anna.read("trade-item", anna.warband.uuid, bow.id, team=bert.warband.uuid)
    offer(swap=shield.id)
    assert anna.sheet.roster.gear(None) == [bow]
    bert.answer_with("Accept")
    held = [(p.sheet.roster.purse["gold"], [item.type for item in p.sheet.roster.gear(None)]) for p in (anna, bert)]
    assert held == [(5, ["shield"]), (4, ["long-bow"])]


def test_an_offer_that_has_been_overtaken_is_off(deeps):
    anna, bert = deeps.anna, deeps.bert
    bow, sword = give(deeps, anna, "bow"), give(deeps, anna, "sword")
    set_gold(bert, 20)
    sold, late = (anna.do(teams.offer_trade, anna.warband, item.id, bert.warband) for item in (bow, sword))
    anna.send("team-gear", anna.warband.uuid, item=bow.id, sell=1)
    assert "an item in it has gone" in bert.read("sequence", sold.uuid)
    question = progress_of(late).question
    deeps.set_out()
    page = bert.send("sequence", late.uuid, position=0, question=question.key, pick="accept")
    assert "The trade is off" in page
    assert (bert.sheet.roster.purse["gold"], anna.sheet.roster.gear(None)) == (20, [sword])


def test_the_last_team_is_trained_once_all_have_played(deeps):
    anna, bert = deeps.anna, deeps.bert
    deeps.set_out()
    deeps.explore(anna, 1, *GOLD)
    assert "No extra training is due" in bert.send("extra-training", bert.warband.uuid)
    deeps.come_home()
    assert "No extra training is due" in anna.send("extra-training", anna.warband.uuid)
    assert "The sponsor offers extra training" in bert.read("team", bert.warband.uuid)
    assert "free, worth 2 XP" in bert.send("extra-training", bert.warband.uuid)
    bert.answer_with("Zombie II", "Dodge")
    assert bert.sheet.rating == 52 and training_due(deeps.campaign) is None
    deeps.organiser.do(start_round, "expedition")
    assert training_due(deeps.campaign) is None


def test_with_a_team_absent_the_training_waits_for_the_next_round(deeps):
    deeps.join("carl", "chaos")
    deeps.set_out()
    deeps.explore(deeps.bert, 1, *GOLD)
    deeps.come_home()
    assert training_due(deeps.campaign) is None
    deeps.organiser.do(start_round, "expedition")
    assert training_due(deeps.campaign).team.name == "Team Anna"


def test_a_team_that_is_out_when_training_falls_due_is_still_led_to_its_table(deeps):
    anna, bert, carl = deeps.anna, deeps.bert, deeps.join("carl", "chaos")
    deeps.set_out()
    deeps.explore(anna, 1, *GOLD)
    deeps.come_home()
    deeps.set_out(bert, carl)
    deeps.organiser.do(start_round, "expedition")
    assert training_due(deeps.campaign).team.name == "Team Bert"
    assert re.search(r'class="button primary"[^>]*>To the table', bert.read("team", bert.warband.uuid))


def test_a_new_campaign_has_the_movement_and_rout_house_rules(deeps):
    page = deeps.anna.read("house-rules")
    assert "serves as a ladder" in page and "never tests for rout" in page


def words_on(page):
    return re.sub(r"<[^>]*>", " ", re.sub(r"(?s)<(script|textarea).*?</\1>", "", page))


def test_the_pages_have_none_of_mordheims_words(deeps):
    anna, team = deeps.anna, deeps.anna.warband.uuid
    pages = {
        name: anna.read(name, team) for name in ("team", "troops", "team-gear", "new-expedition", "manage-warband")
    }
    id = deeps.set_out()
    pages |= {"marker": deeps.explore(anna, 1, *GOLD), "table": anna.read("expedition", id)}
    deeps.come_home()
    pages["aftermath"] = anna.read("sequence", deeps.table.parties[0].aftermath.uuid)
    pages |= {name: anna.read(name) for name in ("campaign", "standings", "rounds", "log", "rules")}
    pages |= {"battle": anna.read("battle", id), "fallen": anna.read("fallen", team)}
    foreign = (
        r"(?i).{0,25}\b(?:warbands?|warriors?|henchm[ae]n|wyrdstone|hired swords?|post-battle|trading post)\b.{0,25}"
    )
    assert {name: found for name, page in pages.items() if (found := re.findall(foreign, words_on(page)))} == {}


def test_a_trade_that_cannot_be_paid_for_is_not_offered(deeps):
    anna, bert = deeps.anna, deeps.bert
    bow, _ = give(deeps, anna, "long-bow"), give(deeps, bert, "sword")
    set_gold(bert, 2)
    page = anna.read("trade-item", anna.warband.uuid, bow.id, team=bert.warband.uuid)
    for_gold, for_the_sword = re.findall(r'<button[^>]*name="swap".*?</button>', page, re.DOTALL)
    assert "disabled" in for_gold and "Team Bert have only 2 gold" in for_gold
    assert "disabled" not in for_the_sword and "And they pay 2 gold" in for_the_sword


@pytest.mark.parametrize(("rivals_gold", "rivals_stash"), [(6, []), (7, ["long-bow"])])
def test_a_random_player_sells_what_the_rival_cannot_pay_for(deeps, rivals_gold, rivals_stash):
    anna, bert = deeps.anna, deeps.bert
    give(deeps, anna, "long-bow")
    set_gold(bert, rivals_gold)
    anna.chance.random = lambda: 0.9  # would trade
    bert.chance.random = lambda: 0.1  # would accept
    anna.outfit(bert)
    assert anna.sheet.roster.gear(None) == []
    assert [item.type for item in bert.sheet.roster.gear(None)] == rivals_stash


def test_every_link_on_a_teams_page_leads_somewhere(deeps):
    anna = deeps.anna
    deeps.bert.do(playing.meet, deeps.bert.warband, [anna.warband.entrant], "", "basic", 3)
    page = anna.read("team", anna.warband.uuid)
    assert "An expedition is on the table" in page and "Gear and trade" in page and "Trading post" not in page
    links = set(re.findall(rf'href="({deeps.campaign.get_absolute_url()}[^"#]*)', page))
    assert len(links) > 15
    assert {link for link in links if anna.client.get(link, follow=True).status_code != 200} == set()
