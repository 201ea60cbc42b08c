"""What a warband's battles still ask of it, for the roster to hold those warriors as they are."""

from exploration.battles.catching_up import CASUALTY
from exploration.battles.fighting import awaiting_post_battle
from exploration.models import Sequence
from rosters.models import Warband
from rosters.rules.holds import Engagement

# The procedures that queue the injury rolls of a battle, and those that make one.
COUNTING, ROLLING = "injuries", ("injury", CASUALTY)


def engagement_of(warband: Warband) -> Engagement:
    fought, down, mid_step = set[str](), set[str](), False
    sides = awaiting_post_battle(warband.campaign).filter(entrant=warband.entrant_id).exclude(battle__reported=None)
    for side, line_ups, marks in sides.values_list("uuid", "battle__tally__line_ups", "battle__tally__marks"):
        fought |= {fighter["id"] for fighter in (line_ups or {}).get(str(side), ())}
        down |= {name.split(":")[1] for name in marks or () if name.startswith("down:")}
    for sequence in warband.sequences.filter(finished=None):
        for due in sequence.agenda:
            if due["run"] in ROLLING and isinstance(warrior := due["values"].get("warrior"), dict):
                down.add(warrior["id"])
            elif due["run"] == COUNTING:
                down |= {id for id, fared in sequence.battle.get("warriors", {}).items() if fared.get("down")}
        if sequence.kind == Sequence.Kind.POST_BATTLE:
            mid_step = any(sequence.runs.filter(position=sequence.position).values_list("answers", flat=True))
    return Engagement(frozenset(fought), frozenset(down), mid_step)
