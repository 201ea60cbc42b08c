"""Short questions to put to a scripted warband."""

from rosters.rules import actions, legality, market, recruiting
from rosters.rules.state import Item
from tests.support.scripted_warbands import mercenaries


def hirelings(band):
    return {each.type for each in recruiting.recruits(band.sheet) if each.type in band.sheet.rules.hirelings}


def why_not_hire(band, type_id, count=1):
    return recruiting.why_not_hire(band.sheet, type_id, band.sheet.fighter_type(type_id), count)


def may_carry(band, name, type_id):
    return not legality.why_not_carry(band.sheet, band[name], Item("new", type_id, type_id))


def search_bonus(band, type_id="heavy-armour"):
    return market.search_bonus(band.sheet, band.sheet.heroes[0], Item("", type_id, ""))


def act(band, name, action, *answers):
    [opening] = [each for each in actions.openings(band.sheet) if (each.warrior, each.id) == (band[name], action)]
    assert not opening.closed
    return band.play(opening.action.run, *answers, warrior=band[name])


def engage(band, type_id, *answers):
    kind = band.sheet.rules.hirelings[type_id]
    assert not why_not_hire(band, type_id)
    return band.play(kind.engaged_by, *answers, candidate={"kind": "candidate", "id": type_id})


def types(band):
    return [each.type for each in band.roster.living for _ in range(each.count)]


def captive_of(captor, *answers):
    """A Champion with a sword rolls 61, Captured, and the captor decides."""
    band = mercenaries()
    band.give("champion", "sword")
    band.fight(down=["champion"], opponents=[band.against(captor)])
    return band.play("injuries", 6, 1).play("settle").run_errand(*answers)


def fought(band):
    return band.fight().play("rest")


def leader_dies(band, *answers):
    band.fight(down=[band.roster.leader.name])
    return band.play("injuries succession rest", 1, 1, *answers)
