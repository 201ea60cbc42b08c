"""What the selections of the Mordheim catalogue mean. Its revisions differ in shape, so names decide, and never ids."""

import re
from dataclasses import replace

from campaign.engine.errors import Refused
from rosters.import_export.description import HIGHEST_SCORE, Description, Fighter, Mention
from rosters.import_export.readers.battlescribe.selections import ArmyList, Force, Selection

_PROFILE = {id.casefold(): id for id in ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")}
_CHANGE = re.compile(rf"([-+]\d) ?({'|'.join(_PROFILE)})")
_NO_WARRIORS = ("grade", "warband rules", "configuration")
_IGNORED = re.compile(r"spell ?caster|advancement\b.*|warband rating")
# Selections that only hold others, with the kind of thing that they hold.
_WRAPPERS = {
    r"(starting )?equipment\b.*|trading post": "item",
    r"skills": "skill",
    r"magic|spells|prayers": "spell",
    r"(serious )?injuries": "injury",
    r"characteristic increases|((first|further) )?mutations?|blessings of nurgle": "any",
}
_HEADINGS = {"injur": "injury", "skill": "skill", "equipment": "item", "weapon": "item", "armo": "item"}
_RENAMED = {
    "free dagger": Mention("Dagger", "item", paid=0),
    "blind in one eye": Mention("Blinded in One Eye", "injury", modifies={"BS": -1}),
    "severe arm wound": Mention("Lost an arm", "injury"),
    "bitter emity": Mention("Bitter Enmity", "injury"),
}


def _plain(name: str) -> str:
    return name.casefold().rstrip(".")


def _ungraded(name: str) -> str:
    return re.sub(r" ?\(\d[a-z]\)", "", name).strip()


def _for_hire(force: Force) -> bool:
    return any(word in _plain(f"{force.name} {force.catalogue}") for word in ("characters", "hired", "dramatis"))


def read(army: ArmyList) -> Description:
    own = [force for force in army.forces if force.selections and not _for_hire(force)]
    if len({force.catalogue for force in own}) > 1:
        raise Refused("That roster holds more than one warband. Import one at a time.")
    described = Description(army.format, "mordheim", army.name, _ungraded(own[0].catalogue) if own else "")
    described.notes += filter(None, [army.notes])
    described.rating, described.spent = army.rating, army.total
    described.budget = army.limit if army.limit and army.limit > 0 else None
    for force in army.forces:
        for selection in force.selections:
            name = _plain(selection.name)
            if name == "stash":
                _stash(selection, described)
            elif not {name, _plain(selection.category)}.intersection(_NO_WARRIORS):
                _enrol(_fighter(selection, _for_hire(force)), described, alone=selection.type == "model")
    return described


def _stash(stash: Selection, described: Description) -> None:
    for each in stash.children:
        name = _plain(each.name)
        if id := {"gold": "gold", "variable gold cost": "gold", "wyrdstone": "treasure"}.get(name):
            described.purse[id] = described.purse.get(id, 0) + each.number
        elif _holds(each):
            _stash(each, described)
        elif each.number and not _IGNORED.fullmatch(name):
            described.stash += _mentions(each, "item", 1)


def _enrol(fighter: Fighter, described: Description, alone: bool) -> None:
    """The older catalogues list henchmen one by one. Those who are alike make a group."""
    if alone and fighter.role == "henchman":
        for other in described.fighters:
            if replace(other, count=fighter.count) == fighter:
                other.count += fighter.count
                return
    described.fighters.append(fighter)


def _models(group: Selection) -> list[Selection]:
    """The children that count a group's models. Some are not marked as models, but they bear its name."""
    stem = _plain(group.name).removeprefix("hero ")[:-2]
    return [each for each in group.children if each.type == "model"] or [
        each
        for each in group.children
        if stem and _plain(each.name).startswith(stem) and len(each.name) < len(stem) + 4
    ]


def _fighter(selection: Selection, hired: bool) -> Fighter:
    category, models = _plain(selection.category), _models(selection)
    fighter = Fighter(selection.custom_name, _ungraded(selection.name), experience=0)
    if hired or re.match("hired|dramatis", category):
        fighter.role = "hired"
    elif category.startswith(("hero", "henchm")) or models:
        fighter.role = "hero" if category.startswith("hero") else "henchman"
    fighter.count = sum(each.number for each in models) if models else selection.number
    fighter.notes += filter(None, [selection.notes])
    for child in selection.children:
        if not any(child is each for each in models):
            _take(child, fighter, "", selection.number)
    # Models of one group are equipped alike, so what any of them has counts once.
    for child in next((each.children for each in models if each.children), ()):
        _take(child, fighter, "", next(each.number for each in models if each.children))
    fighter.with_kit = fighter.role == "hired" and not fighter.gear
    fighter.usual = _usual(selection, (models or [selection])[0], fighter)
    return fighter


def _usual(selection: Selection, model: Selection, fighter: Fighter) -> dict[str, object]:
    """For a type that the rules lack. A stated profile can miss an advance or an injury, so it is used for no other."""
    stated = {_PROFILE.get(_plain(label)): score for label, score in (selection.profile or model.profile).items()}
    scores = {id: int(score) for id, score in stated.items() if id and re.fullmatch("[0-9]{1,3}", score)}
    profile = {id: max(0, min(score, HIGHEST_SCORE) - fighter.increases.get(id, 0)) for id, score in scores.items()}
    usual: dict[str, object] = {"profile": profile} if profile else {}
    return usual | (
        {"cost": model.cost // model.number} if model.number and (model.cost or 0) > 0 and model.cost else {}
    )


def _holds(selection: Selection) -> str:
    return next((kind for pattern, kind in _WRAPPERS.items() if re.fullmatch(pattern, _plain(selection.name))), "")


def _each(selection: Selection, models: int) -> int:
    """A number is for all the models that it is nested under."""
    return selection.number // models if models and not selection.number % models else selection.number


def _take(selection: Selection, fighter: Fighter, kind: str, models: int) -> None:
    name, number = _plain(selection.name), _each(selection, models)
    if not number or _IGNORED.fullmatch(name):
        return
    if name == "experience":
        fighter.experience = (fighter.experience or 0) + number
    elif name == "leader":
        fighter.leader = True
    elif name == "promoted":
        fighter.role, fighter.type = "hero", re.sub(r"(?i)^hero ", "", fighter.type)
    elif change := _CHANGE.fullmatch(name):
        id, by = _PROFILE[change[2]], int(change[1]) * number
        if by > 0:
            fighter.increases[id] = fighter.increases.get(id, 0) + by
        else:
            fighter.traits.append(Mention(selection.name, "injury", modifies={id: max(by, -HIGHEST_SCORE)}))
    elif (held := _holds(selection)) or name.endswith(" skills"):
        fighter.skill_lists += [] if held else [selection.name[: -len(" skills")]]
        for child in selection.children:
            _take(child, fighter, held or "skill", models)
    else:
        heading = _plain(selection.heading)
        kind = kind or next((each for word, each in _HEADINGS.items() if word in heading), "any")
        for mention in _mentions(selection, kind, models):
            (fighter.gear if mention.kind == "item" else fighter.traits).append(mention)


def _mentions(selection: Selection, kind: str, models: int) -> list[Mention]:
    """The thing itself, and whatever was chosen with it. An injury's own `-1 M` is no second loss."""
    name, modifies, more = selection.name, {}, []
    for child in selection.children:
        if change := _CHANGE.fullmatch(_plain(child.name)):
            modifies[_PROFILE[change[2]]] = int(change[1])
        elif metal := re.fullmatch("(gromril|ithilmar|obsidian) weapon", _plain(child.name)):
            name = name if metal[1] in _plain(name) else f"{metal[1].title()} {name}"
        elif child.number:
            more += _mentions(child, kind, models)
    name = re.sub(r"^\d\.? ", "", name) if kind == "spell" else name
    mention = _RENAMED.get(_plain(name)) or Mention(name, kind, modifies=modifies)
    return [replace(mention, count=_each(selection, models), text=selection.notes), *more]
