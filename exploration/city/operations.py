"""Placing a battle on the map, and keeping each roster's effects in step with its footholds."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from campaign.engine.errors import Refused
from campaign.engine.story import Line, note
from campaign.leagues.acting import Operation
from campaign.leagues.models import Battle, Entrant, Round, Side
from campaign.leagues.operations.battles import about, outcome, sides_of
from campaign.leagues.operations.guards import require_open, reread
from campaign.leagues.operations.undo import Rewinder
from campaign.ledger.models import Entry
from campaign.ledger.undoing import standing
from exploration.city.holdings import ELSEWHERE, Holdings, city_rules, entrants_of
from exploration.models import Sequence as Played
from exploration.models import Tally
from rosters import models
from rosters.rules.sheet import Sheet
from rosters.rules.state import Effect
from rosters.schema.traits import EffectRule
from rosters.store import OpenRoster, warband_rules

PLACED, FOOTHOLDS, CROSSING = "district", "footholds", "crossing"  # kinds of entry
BENEFIT = "district:"  # how the tag of a benefit begins


def place_battle(operation: Operation, own: Side, id: str) -> None:
    """An organiser may pick a district that nobody can reach, which is flagged."""
    campaign, battle = operation.campaign, own.battle
    require_open(campaign)
    reread(operation, battle)
    rules, sides = warband_rules(campaign.packs[battle.setting]), sides_of(battle)
    if not rules.on_the_map or id not in (*rules.districts, ELSEWHERE):
        raise Refused("Pick a district of the map." if rules.on_the_map else "This battle is not on the city map.")
    if id == battle.place:
        return
    begun = Played.objects.filter(side__battle=battle, kind=Played.Kind.POST_BATTLE).exists()
    if begun or (battle.reported and battle.place):
        raise Refused("The result has been counted where it was fought. Take it back, or have it undone, first.")
    holdings, entrants = Holdings(campaign, rules, battle), entrants_of(sides)
    beyond = id != ELSEWHERE and id not in holdings.open_to(entrants)
    if beyond and not operation.member.organises:
        raise Refused(f"Neither side can reach {rules.districts[id].name}. An organiser can place the battle there.")
    scenario = "" if battle.reported or id == ELSEWHERE else holdings.scenario(id, entrants)
    set_before = battle.place in rules.districts and holdings.scenario(battle.place, entrants)
    if scenario or (set_before and not battle.reported):
        battle.scenario = scenario or Round.objects.get(campaign=campaign, number=battle.round).scenario
        for tally in Tally.objects.filter(battle=battle):
            tally.marks = {
                name: value for name, value in tally.marks.items() if not name.endswith("scenario") or ":" in name
            }
            tally.save()
    battle.place = id
    operation.ledger.save(battle)
    where = "off the map" if id == ELSEWHERE else f"in {rules.districts[id].name}"
    lines = [
        *([note(f"Scenario: {scenario}")] if scenario else []),
        *([] if battle.reported else keep_in_step(operation)),
    ]
    sentence = f"{' and '.join(map(str, sides))} fight {where}"
    operation.ledger.log(PLACED, sentence, about=about(battle, sides), lines=lines, flagged=beyond)
    if battle.reported:
        follow_result(operation, battle)


def follow_result(operation: Operation, battle: Battle) -> None:
    if not (rules := city_rules(operation.campaign)) or battle.place not in rules.districts:
        return
    sides, name = sides_of(battle), rules.districts[battle.place].name
    before, now = Holdings(operation.campaign, rules, battle), Holdings(operation.campaign, rules)
    lines = []
    for side in sides:
        had, has = (side.entrant_id in each.footholds[battle.place] for each in (before, now))
        if has:
            holds = "control" if now.controller(battle.place) else "have a foothold in"
            lines.append(note(f"{side} {holds} {name}.", "good"))
        elif had:
            lines.append(note(f"{side} lose their foothold in {name}.", "bad"))
    lines += keep_in_step(operation)
    operation.ledger.log(FOOTHOLDS, f"{name}: {outcome(sides)}", about=about(battle, sides), lines=lines)
    if not standing(operation.campaign.pk).filter(kind=CROSSING, mentions__subject=battle.uuid).exists():
        _charge_crossings(operation, battle, sides, before)


def _charge_crossings(operation: Operation, battle: Battle, sides: Sequence[Side], holdings: Holdings) -> None:
    """Once for each district, however many sides crossed it."""
    crossings = {
        id: side
        for side in sides
        for id in (holdings.crossed(side.entrant_id, battle.place) if side.entrant_id else ())
        if holdings.controller(id) not in (None, side.entrant_id)
    }
    for id, side in crossings.items():
        if rule := holdings.districts[id].crossed:
            owner = OpenRoster(operation, Entrant.objects.get(pk=holdings.controller(id) or 0).uuid)
            owner.sheet.roster.effects.append(effect := _effect(owner.sheet, rule, ""))
            owner.save()
            operation.ledger.log(
                CROSSING,
                f"{side} cross {holdings.districts[id].name}, which {owner.warband} control",
                about=[*about(battle, sides), owner.warband.uuid],
                lines=[note(f"{effect.name}: {effect.text}", "good")],
            )


def _effect(sheet: Sheet, rule: EffectRule, tag: str) -> Effect:
    name = sheet.fill(rule.name)[:200]
    return Effect(str(uuid4()), name, sheet.fill(rule.text), rule.kind, tag=tag or name, definition=rule.definition())


def keep_in_step(operation: Operation) -> list[Line]:
    """Give each warband the benefits that are its own now, and no others. The caller logs it."""
    campaign, lines = operation.campaign, list[Line]()
    rules = city_rules(campaign)
    if not (rules or models.Effect.objects.filter(campaign=campaign, tag__startswith=BENEFIT).exists()):
        return []
    holdings = Holdings(campaign, rules) if rules else None
    open_battles = Side.objects.filter(campaign=campaign, battle__reported=None).exclude(battle__place="")
    afield = dict(open_battles.order_by("pk").values_list("entrant", "battle__place"))
    for pk, id in Entrant.objects.filter(campaign=campaign, status=Entrant.Status.ACTIVE).values_list("pk", "uuid"):
        opened = OpenRoster(operation, id)
        districts = holdings.districts if holdings else {}
        due = {BENEFIT + id: districts[id].benefit for id in (holdings.benefits(pk) if holdings else ())}
        lines += give_benefits(opened.sheet, {tag: rule for tag, rule in due.items() if rule})
        _mark_district(opened.sheet, districts[afield[pk]].name if afield.get(pk) in districts else "")
        opened.save()
    return lines


def give_benefits(sheet: Sheet, due: dict[str, EffectRule]) -> list[Line]:
    roster, wanted = sheet.roster, {tag: _effect(sheet, rule, tag) for tag, rule in due.items()}
    held = {effect.tag: effect for effect in roster.effects_on(None) if effect.tag.startswith(BENEFIT)}
    roster.effects = [
        replace(wanted[effect.tag], id=effect.id) if effect.tag in wanted else effect
        for effect in roster.effects
        if effect.tag in wanted or effect.tag not in held
    ] + [effect for tag, effect in wanted.items() if tag not in held]
    gained = [note(f"{roster.name} gain: {each.text}", "good") for tag, each in wanted.items() if tag not in held]
    lost = [
        note(f"{roster.name} lose the benefit of {each.name}.", "bad")
        for tag, each in held.items()
        if tag not in wanted
    ]
    return gained + lost


def _mark_district(sheet: Sheet, name: str) -> None:
    """Only where an effect asks for it, since a mark makes every later step depend on this one in an undo."""
    if any(effect.tag == name for effect in sheet.roster.effects_in_force):
        sheet.roster.marks["district"] = name
    else:
        sheet.roster.marks.pop("district", None)


class FootholdRewinder(Rewinder):
    """An undo of one battle can change who controls a district that a later one was fought in."""

    def after(self, operation: Operation, entries: Sequence[Entry]) -> None:
        keep_in_step(operation)
