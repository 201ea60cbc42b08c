"""The owner has three teams: at home, a draft, and at the table with the opponent's. The rival meets none."""

from dataclasses import replace
from random import Random

from exploration.expeditions.operations import impulses, playing, teams
from exploration.expeditions.presenters.table import Table
from exploration.expeditions.simulation.players import Explorer
from rosters.operations.correcting import give_item
from rosters.store import load_sheet
from tests.system.every_url.expectations import MEMBERS, NOBODY, OWNER, PLAYERS, Page

PROFILE = {f"score-{id}": "3" for id in ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")}


def _mustered(seat, sponsor):
    player = Explorer(seat, Random(1))
    player.found(sponsor)
    return player


def pages(c):
    league = c.another("expedition")
    home, away, late = (_mustered(league.owner, sponsor) for sponsor in ("empire", "undead", "chaos"))
    foe, organiser = _mustered(league.opponent, "chaos"), Explorer(league.organiser, Random(1))
    organiser.warband = team = home.warband
    draft = home.do(teams.found_team, name="Unready", sponsor="orcs-and-goblins", ready_made=True)
    organiser.do(give_item, team, "sword", "", "A prize")
    organiser.do(give_item, foe.warband, "sword", "", "A prize")
    sword, theirs = home.sheet.roster.gear(None)[0], foe.sheet.roster.gear(None)[0]
    offer = home.do(teams.offer_trade, team, sword.id, foe.warband, theirs.id)
    greatsword, recruit = home.sheet.roster.living[-1], load_sheet(league.campaign, draft).roster.living[-1]
    home.do(teams.dismiss, draft, recruit.id)
    battle, unbegun = (
        each.do(playing.meet, each.warband, [foe.warband.entrant], "", "basic", 3) for each in (away, late)
    )
    away.do(playing.set_out, battle, away.warband)
    away.do(impulses.add_members, battle)
    table, zombie = Table(league.campaign, battle), away.sheet.roster.living[0]
    go = impulses.still_to_go(table, table.expedition)[0]
    troop = {"title": "Slayer", "tier": "core", "points": "5"} | PROFILE
    meeting = {"opponents": str(foe.warband.uuid), "scenario": "skaven", "markers": "10"}
    chart = [{"go": go.key, "throw": "4"}, {"name": "Troll", "speed": "6", "initiative": "1"}]
    found = {
        "new-team": Page(PLAYERS, PLAYERS, forms=[{"type": "empire", "ready_made": "1"}]),
        "team": Page(MEMBERS, NOBODY, [team.uuid]),
        "muster-team": Page(NOBODY, OWNER, [draft.uuid], [{}]),
        "team-member": Page(MEMBERS, OWNER, [team.uuid, greatsword.id], [{"name": "Hans"}]),
        "dismiss-member": Page(NOBODY, OWNER, [team.uuid, greatsword.id], [{}]),
        "extra-training": Page(OWNER, OWNER, [team.uuid]),
        "troops": Page(OWNER, OWNER, [draft.uuid], [{"troop": "orcs-and-goblins.goblin"}]),
        "enter-troop": Page(OWNER, OWNER, [draft.uuid], [troop]),
        "team-gear": Page(OWNER, OWNER, [team.uuid], [{"item": sword.id, "sell": "1"}]),
        "trade-item": Page(OWNER, OWNER, [team.uuid, sword.id]),
        "withdraw-sequence": Page(NOBODY, OWNER, [offer.uuid]),
        "new-expedition": Page(OWNER, OWNER, [team.uuid], [meeting]),
        "expedition": Page(MEMBERS, NOBODY, [battle.uuid]),
        "lay-out": Page(OWNER, OWNER, [battle.uuid], [{"scenario": "skaven", "markers": "8"}]),
        "call-off-expedition": Page(NOBODY, OWNER, [unbegun.uuid], [{}]),
        "set-out": Page(NOBODY, OWNER, [unbegun.uuid, late.warband.uuid], [{}]),
        "marker": Page(MEMBERS, OWNER, [battle.uuid, 1], [{"member": zombie.id, "roll": "on"}]),
        "member-at-table": Page(MEMBERS, OWNER, [battle.uuid, zombie.id], [{"action": "down"}]),
        "impulse-chart": Page(MEMBERS, OWNER, [battle.uuid], chart),
        "end-expedition": Page(OWNER, OWNER, [battle.uuid], [{"winners": str(table.sides[0].uuid)}]),
        "aftermath": Page(NOBODY, OWNER, [battle.uuid, away.warband.uuid]),
    }
    return {name: replace(page, slug=league.slug) for name, page in found.items()}
