"""Catch-ups: what a warband is owed, or owes, when a battle's record has changed since its post-battle began.

A catch-up is the difference between the record and the `battle` of the last sequence that the side played on it.
Until its player takes it up it has changed nothing, so it is simply drawn up again whenever the record moves.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.utils import timezone

from campaign.leagues.models import Battle, Campaign, Entrant, Side
from exploration.battles.tallies import Field
from exploration.models import Kills, Run, Sequence, kills_in
from exploration.sequences.playing import Agenda, agenda_of, play_task, task
from rosters.rules.scene import RosterScene, Surroundings
from rosters.rules.sheet import Sheet

Kind = Sequence.Kind
Known = dict[str, Any]
# The pack's procedures for a late fact. docs/packs.md has what each is given.
DEEDS, REWARDS, CASUALTY = "late-deeds", "late-rewards", "late-casualty"
OPENING = "late-facts"
BY_HAND = "These rules do not say what that changes. An organiser can correct the roster."


@dataclass(frozen=True)
class _Late:
    """A fact that has changed, in words, and the pack's procedure for it."""

    news: list[str]
    run: str
    values: dict[str, Any]


def follow_record(campaign: Campaign, battle: Battle) -> None:
    """Give each side the catch-up that the record calls for. Call it under the lock; it logs nothing."""
    played = Sequence.objects.filter(side__battle=battle, side__entrant__kind="warband")
    if not (sequences := list(played.filter(kind__in=[Kind.POST_BATTLE, Kind.CATCH_UP]).order_by("pk"))):
        return
    field = Field(campaign, battle)
    for side in field.sides:
        if own := [each for each in sequences if each.side_id == side.pk]:
            _follow(field, side, own)


def taken_up(sequence: Sequence) -> bool:
    """Whether the roster has been played on its facts."""
    return sequence.kind == Kind.POST_BATTLE or sequence.runs.exists()


def _follow(field: Field, side: Side, sequences: list[Sequence]) -> None:
    post_battle, facts = sequences[0], field.facts(side)
    played = [each for each in sequences if taken_up(each)]
    waiting = next((each for each in sequences if not each.finished and each not in played), None)
    _count_kills(post_battle, facts)
    active = side.entrant and side.entrant.status == Entrant.Status.ACTIVE
    # One that is under way is finished first, on the facts that it began with.
    changes = list(_changes(field, side, played, facts)) if active and played[-1].finished else []
    known = played[-1].battle | field.as_known_to_rules(side) if changes else {}
    agenda = _agenda(field.sheets[side], known, changes) if changes else []
    if waiting and (waiting.agenda, waiting.battle) != (agenda, known):
        waiting.position += 1  # so that a page which showed the old one is out of date
        waiting.agenda, waiting.battle, waiting.packs = agenda, known or waiting.battle, field.packs
        waiting.finished = None if agenda else timezone.now()
        waiting.save()
    elif agenda and not waiting:
        Sequence.objects.create(
            campaign_id=post_battle.campaign_id,
            warband_id=post_battle.warband_id,
            kind=Kind.CATCH_UP,
            side=side,
            packs=field.packs,
            battle=known,
            agenda=agenda,
            title=f"catching up on the battle against {known['against']}"[:300],
            waiting_on=post_battle.warband.entrant,
            started=timezone.now(),
        )


def _count_kills(post_battle: Sequence, facts: Known) -> None:
    """The league's list of the deadliest goes by the record."""
    stored, due = Kills.objects.filter(sequence=post_battle), kills_in(post_battle, facts)
    if {str(id): count for id, count in stored.values_list("warrior", "count")} != {k.warrior: k.count for k in due}:
        stored.delete()
        Kills.objects.bulk_create(due)


def _changes(field: Field, side: Side, played: list[Sequence], now: Known) -> Iterator[_Late]:
    then = played[-1].battle
    shared = ("result", "rating_gap", "treasure", "downed")
    fared = {id: (then["warriors"].get(id, {}), each) for id, each in now["warriors"].items()}
    counted = ("kills", "down", "scenario_experience")
    moved = {id for id, (was, is_) in fared.items() if any(was.get(name, 0) != is_[name] for name in counted)}
    if not moved and all(then.get(name) == now[name] for name in shared):
        return
    runs = list(Run.objects.filter(sequence__in=played, done=True, cancelled=False).order_by("sequence", "position"))
    victory, fallen = now["won"] - then["won"], []
    result = [f"The result has changed: {side} {now['result']}, and had played on as if they {then['result']}."]
    news = result if then["result"] != now["result"] else []
    if then["rating_gap"] != now["rating_gap"]:
        news.append("The alliances have changed, and with them the enemy's rating.")
    later = Sequence.objects.filter(warband=played[0].warband_id, kind=Kind.POST_BATTLE, pk__gt=played[0].pk)
    last_battle, casualties = not later.exists(), []
    for fighter in field.fighters(side):
        (was, is_), warrior = fared[fighter.id], {"kind": "warrior", "id": fighter.id}
        marks = _marks_after(runs, fighter.id)
        values = {
            "warrior": warrior,
            "victory": victory if marks.get("led") else 0,
            "kills": is_["kills"],
            "kills_before": was.get("kills", 0),
            "down": is_["down"],
            "down_before": was.get("down", 0),
            "award": is_["scenario_experience"] - was.get("scenario_experience", 0),
            "gap_before": then["rating_gap"],
        }
        if marks.get("fought") and (fighter.id in moved or news):
            yield _Late(
                [*news, *_deeds(fighter.name, values)], DEEDS, dict.fromkeys(field.rules.marks, 0) | marks | values
            )
        for _ in range(is_["down"] - was.get("down", 0)):
            fallen.append(warrior)
            by = {name: is_.get(name, "") for name in ("foe", "attacker")}
            values = {"warrior": warrior, "last_battle": last_battle, **by}
            casualties.append(_Late(_deeds(fighter.name, {"down": is_["down"]}), CASUALTY, values))
    if carried := now["treasure"] - then["treasure"]:
        word = field.rules.resources.get("treasure", "treasure")
        news.append(f"{side} carried off {now['treasure']} {word}, not {then['treasure']}.")
    elif not news and not fallen and then.get("downed") != now["downed"]:
        news.append("The enemy's casualties have changed.")
    values = {"victory": victory, "carried": carried, "fallen": fallen, "downed_before": then.get("downed", [])}
    yield _Late(news, REWARDS, values | _exploration(runs))
    yield from casualties


def _deeds(name: str, values: dict[str, Any]) -> list[str]:
    news = []
    if values.get("kills") != values.get("kills_before"):
        news.append(f"{name} downed {values['kills'] or 'nobody'}, not {values['kills_before'] or 'none'}.")
    if values["down"] > values.get("down_before", 0):
        news.append(f"{name}: {values['down']} out of action." if values["down"] > 1 else f"{name}: out of action.")
    if values.get("award"):
        news.append(f"{name}: the scenario's award has changed by {values['award']:+}.")
    return news


def _marks_after(runs: list[Run], id: str) -> dict[str, Any]:
    """A warrior's marks as that battle left them. His own may be those of a later one."""
    marks: dict[str, Any] = {}
    for change in (change for run in runs if run.sequence_id == runs[0].sequence_id for change in run.changes):
        if change["id"] == id and "marks" in (change["after"] or {}):
            marks = change["after"]["marks"]
    return marks


def _exploration(runs: list[Run]) -> dict[str, Any]:
    """The exploration dice as they stand, and how many more were rolled than kept."""
    pools = [(run, line) for run in runs for line in run.story if line.get("kind") == "dice"]
    if late := [line for run, line in pools if run.agenda[0]["run"] == REWARDS]:
        return {"explored": late[-1].get("faces", []), "spare": 0}
    if not pools:
        return {"explored": [], "spare": 0}
    run, kept = pools[0]
    rolled = max((len(line["faces"]) for line in run.story if line.get("kind") == "roll"), default=0)
    return {"explored": kept["faces"], "spare": max(0, rolled - len(kept["faces"]))}


def _agenda(sheet: Sheet, known: Known, changes: list[_Late]) -> Agenda:
    """Empty if the rules make nothing of any change, as of a hired sword's kill."""
    procedures, news, tasks = sheet.rules.procedures, [], []
    if not {DEEDS, REWARDS, CASUALTY} <= procedures.keys():
        news = [line for late in changes for line in late.news if late.run != REWARDS or late.values["carried"]]
        news += [BY_HAND] if news else []
    else:
        for late in changes:
            due = task("", late.run, {name: late.values.get(name, 0) for name in procedures[late.run].takes})
            if _matters(sheet, known, due):
                news += late.news
                tasks.append(due)
    if not (news or tasks):
        return []
    # Names go in as values, so that nothing in one is read as a rule.
    lines = {f"line{place}": line for place, line in enumerate(dict.fromkeys(news or ["The record has changed."]))}
    title = "{warband.name} catch up on the battle against {battle.against}"
    opening = task("", OPENING, lines) | {"written": {"title": title, "do": [{"say": f"{{{each}}}"} for each in lines]}}
    return [opening, *tasks, *agenda_of(sheet.rules, Kind.CATCH_UP)]


def _matters(sheet: Sheet, known: Known, due: dict[str, Any]) -> bool:
    scene = RosterScene(sheet.rules, sheet.roster.copy(), uuid4(), surroundings=Surroundings(known))
    play_task(scene, due)
    return bool(scene.story or scene.next or not scene.ended)
