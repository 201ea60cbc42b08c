"""Trying table entries on a made-up warband, with the code that the post-battle pages run."""

import secrets
from typing import Annotated, Any

from django.db import transaction
from pydantic import BaseModel, ConfigDict, Field

from campaign.accounts.models import User
from campaign.engine.errors import Refused, RuleError
from campaign.engine.packs.references import did_you_mean
from campaign.engine.questions import Answer, Choice, Question, fair_die
from campaign.engine.story import Line
from campaign.leagues.acting import Operation, acting
from campaign.leagues.operations.campaigns import create_campaign
from campaign.packs.store import find_pack
from exploration.models import Run, Sequence
from exploration.sequences import running
from exploration.sequences.playing import NO_BATTLE, Agenda, current_run, play, task
from rosters.models import Warband
from rosters.rules import market, ranks
from rosters.rules.sheet import Sheet
from rosters.store import load_roster, load_sheet, new_warband

Face = Annotated[int, Field(ge=1, le=1000)]
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Name = Annotated[str, Field(max_length=80, pattern=r"^[^\x00]*$")]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Fighter(_Strict):
    name: Name
    type: Name
    count: Annotated[int, Field(ge=1, le=100)] = 1
    items: Annotated[list[Name], Field(max_length=50)] = []
    skills: Annotated[list[Name], Field(max_length=50)] = []


class MadeUpWarband(_Strict):
    type: Name
    gold: Amount = 0
    treasure: Amount = 0
    alignment: Name | None = None
    fighters: Annotated[list[Fighter], Field(max_length=50)]


class Request(_Strict):
    pack: Annotated[str, Field(max_length=1000, pattern=r"^[^\x00]+$")]
    warband: MadeUpWarband
    out_of_action: Annotated[list[Name], Field(max_length=50)] = []
    encounters: Annotated[list[Name], Field(max_length=50)] = []
    dice: Annotated[list[Face], Field(max_length=1000)] = []
    then: Face | None = None
    answers: Annotated[list[int], Field(max_length=1000)] = []


class _Script:
    """Answers from the request, and keeps the first question that it cannot answer."""

    def __init__(self, request: Request) -> None:
        self.faces, self.then, self.answers = iter(request.dice), request.then, iter(request.answers)
        self.unanswered: Choice | None = None

    def _die(self, sides: int) -> int:
        return min(next(self.faces, None) or self.then or fair_die(sides), sides)

    def __call__(self, question: Question) -> Answer | None:
        if not isinstance(question, Choice):
            return Answer(question.key, question.prompt, question.throw(self._die), "table" if self.then else "app")
        if question.style == "shop":
            return Answer(question.key, question.prompt, [question.open[-1].key])
        if question.style == "several":
            return Answer(question.key, question.prompt, [option.key for option in question.open[: question.picks]])
        keys = []
        for _ in range(question.picks):
            if (index := next(self.answers, None)) is None:
                self.unanswered = question
                return None
            if not 0 <= index < len(question.open):
                raise Refused(f"“{question.prompt}” has answers 0 to {len(question.open) - 1}, not {index}.")
            keys.append(question.open[index].key)
        return Answer(question.key, question.prompt, keys)


def rehearse(request: Request) -> dict[str, Any]:
    """Raises `Refused`, `RuleError` or `PackError`. Everything that it stores is rolled back."""
    with transaction.atomic():
        user = User.objects.create(username=f"rehearsal-{secrets.token_hex(8)}")
        member = create_campaign(user, name="Rehearsal", setting=find_pack(request.pack))
        with acting(member) as operation:
            reply = _play(operation, request)
        transaction.set_rollback(True)
    return reply


def _play(operation: Operation, request: Request) -> dict[str, Any]:
    warband, sheet = _build(operation, request.warband)
    script = _Script(request)
    agenda, battle = _agenda(sheet, request.encounters), _battle(sheet, request.out_of_action)
    running.start(operation, warband, Sequence.Kind.POST_BATTLE, agenda, battle=battle, oracle=script)
    while not script.unanswered and (waiting := warband.sequences.filter(finished=None).order_by("pk").first()):
        if fault := play(waiting, current_run(waiting), load_roster(_fresh(warband))).fault:
            raise RuleError(fault)
        running.proceed(operation, waiting, script)
    if question := script.unanswered:
        options = [{"label": o.label} | ({"fighter": o.label} if o.kind == "warrior" else {}) for o in question.open]
        return {"question": question.prompt, "options": options}
    stories = Run.objects.filter(sequence__warband=warband).order_by("pk").values_list("story", flat=True)
    return _report(load_sheet(operation.campaign, _fresh(warband)), [Line(**line) for each in stories for line in each])


def _fresh(warband: Warband) -> Warband:
    return Warband.objects.select_related("entrant").get(pk=warband.pk)


def _build(operation: Operation, wanted: MadeUpWarband) -> tuple[Warband, Sheet]:
    opened = new_warband(operation, operation.member, "The warband", wanted.type)
    sheet, roster = opened.sheet, opened.sheet.roster
    roster.status, roster.purse = "active", roster.purse | {"gold": wanted.gold, "treasure": wanted.treasure}
    alignments = list(dict.fromkeys(tag for kind in sheet.rules.warbands.values() for tag in kind.alignments))
    if wanted.alignment in alignments:
        roster.tags = [*(tag for tag in roster.tags if tag not in alignments), wanted.alignment]
    elif wanted.alignment not in (None, "neutral"):
        raise Refused(f"The alignment is one of {', '.join(alignments)}, not “{wanted.alignment}”.")
    elif sheet.type.alignments:
        roster.tags = [*roster.tags, sheet.type.alignments[0]]
    for fighter in wanted.fighters:
        if (kind := sheet.fighter_type(fighter.type)) is None:
            hint = did_you_mean(fighter.type, [*sheet.type.fighters, *sheet.rules.hirelings])
            raise Refused(f"{sheet.type.name} have no fighter type “{fighter.type}”.{hint}")
        if unknown := [id for id in fighter.skills if id not in sheet.rules.skills]:
            raise Refused(f"There is no skill “{unknown[0]}” in these rules.")
        for count in [fighter.count] if sheet.rules.has_groups else [1] * fighter.count:
            warrior = ranks.enlist(sheet, fighter.type, kind, fighter.name, count)
            warrior.skills += fighter.skills
            for item in fighter.items:
                ranks.add_item(sheet, item, warrior)
    opened.save()
    operation.ledger.log("muster", "A warband is made up for a rehearsal")
    return opened.warband, sheet


def _agenda(sheet: Sheet, encounters: list[str]) -> Agenda:
    chart = sheet.rules.tables.get("exploration")
    if unknown := [each for each in encounters if not chart or all(row.roll != each for row in chart.rows)]:
        raise Refused(f"The exploration table has no entry “{unknown[0]}”. Write it like “3 3 3”.")
    return [
        task(id, run, values)
        for id, stage in sheet.rules.sequences.get("rehearsal", {}).items()
        for values in ([{"multiple": each} for each in encounters] if id == "encounter" else [{}])
        for run in stage.run
    ]


def _battle(sheet: Sheet, out_of_action: list[str]) -> dict[str, Any]:
    if unknown := set(out_of_action) - {warrior.name for warrior in sheet.roster.warriors}:
        raise Refused(f"There is no fighter named “{min(unknown)}” to be out of action.")
    down = {warrior.id: {"down": warrior.count} for warrior in sheet.roster.warriors if warrior.name in out_of_action}
    return NO_BATTLE | {"warriors": down}


def _report(sheet: Sheet, story: list[Line]) -> dict[str, Any]:
    roster = sheet.roster
    fighters = [
        {
            "name": warrior.name,
            "type": warrior.type,
            "count": warrior.count,
            "experience": warrior.experience,
            "items": [item.type for item in roster.gear(warrior)],
            "leader": warrior.leader,
            "profile": {id: sheet.characteristic(warrior, id) for id in sheet.rules.characteristics},
            "skills": warrior.skills,
            "spells": sheet.spells(warrior),
        }
        for warrior in roster.living
    ]
    holders = {warrior.id: warrior.name for warrior in roster.living}
    return {name: roster.purse.get(name, 0) for name in ("gold", "treasure", "favour")} | {
        "one_treasure_fetches": market.treasure_price(sheet, 1),
        "stash": [item.type for item in roster.gear(None)],
        "fighters": fighters,
        "effects": [
            {"name": effect.name, "curse": effect.kind == "curse", "fighter": holders.get(effect.holder or "")}
            for effect in roster.effects_in_force
        ],
        "rolls": [{"for": line.text, "dice": line.expression, "faces": line.faces} for line in story if line.source],
        "story": [line.text for line in story if line.kind in ("heading", "choice", "note")],
    }
