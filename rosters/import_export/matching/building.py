"""A description, matched against a campaign's rules, becomes a roster."""

from dataclasses import replace
from typing import Any
from uuid import uuid4

from campaign.engine.decoding import with_plain_line_ends
from campaign.engine.errors import Refused
from campaign.engine.prose.expressions import listed
from rosters.import_export.description import MOST_FIGHTERS, Description, Fighter
from rosters.import_export.matching import fighter_types, henchmen
from rosters.import_export.matching.arrival import Arrival, Recognised
from rosters.import_export.matching.names import Names, key, words
from rosters.import_export.matching.outfitting import Outfitter
from rosters.import_export.matching.warband_types import Found, warband_type
from rosters.operations.amending import NAME_LENGTH, NOTES_LENGTH
from rosters.rules import ranks
from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster, Warrior
from rosters.schema.sections import WarbandRules


def match(described: Description, rules: WarbandRules) -> Arrival:
    """Its labels have been sorted already. The description is left as it is."""
    return _Matching(described, rules).arrival


class _Matching:
    def __init__(self, described: Description, rules: WarbandRules) -> None:
        self.described, self.rules, self.notes = described, rules, list(described.notes)
        found = warband_type(described, rules)
        self.roster = roster = Roster(str(uuid4()), "", found.id, "active")
        if found.home_made:
            roster.custom = fighter_types.home_made_warband(described.type, rules.warbands[found.id], rules)
        self.sheet = Sheet(rules, roster)
        self.arrival = arrival = Arrival(self.sheet, described.format, found.status, list(described.warnings))
        arrival.type_written, arrival.likeliest = described.type[:NAME_LENGTH], found.likeliest
        self.warn = arrival.warnings.append
        self.types = fighter_types.FighterTypes(rules, found)
        self.outfitter = Outfitter(arrival, described.readings)
        self.lists = Names((id, [id, name]) for id, name in rules.skill_lists.items())
        self.unpriced: list[str] = []
        self.unstated: list[str] = []
        self.modelled: list[str] = []
        self.own_types: list[tuple[fighter_types.FoundFighter, Warrior]] = []
        self._name_and_kind(found)
        if not rules.has_groups and sum(fighter.count for fighter in described.fighters) > MOST_FIGHTERS:
            raise Refused(f"An import has at most {MOST_FIGHTERS} warriors.")
        arrival.fighters = [self._fighter(fighter) for fighter in described.fighters]
        arrival.findings = self.outfitter.give(None, [*described.stash, *described.effects], self.notes)
        self._advances()
        for own_type, warrior in self.own_types:
            self._put_on_offer(own_type, warrior)
        self._leader()
        self._purse()
        if roster.custom:
            self._home_made_limits()
        self._doubts()
        roster.notes = self._joined(self.notes, roster.name)
        arrival.warnings = list(dict.fromkeys(arrival.warnings))

    def _name_and_kind(self, found: Found) -> None:
        described, kind = self.described, self.sheet.type
        self.roster.name = self._short(described.name, self.notes) or kind.name
        if found.status == "guessed":
            why = f"“{described.type[:60]}”" if described.type else "The file names no type. By its warriors, it"
            self.warn(f"{why} is taken to be {kind.name}.")
        told = set(words(described.alignment))
        side = next((tag for tag in kind.alignments if told & {*words(tag), *words(self.rules.tags[tag])}), "")
        if kind.alignments and not side:
            side = kind.alignments[0]
            self.warn(f"{kind.name} choose a side, and are taken to be {self.rules.tags[side].lower()}.")
        self.roster.tags = list(dict.fromkeys([*kind.tags, *filter(None, [side])]))

    def _short(self, name: str, notes: list[str]) -> str:
        if len(name) > NAME_LENGTH:
            notes.append(f"In full: {name}")
            self.warn(f"A name has at most {NAME_LENGTH} characters. The notes have longer ones in full.")
        return name[:NAME_LENGTH].strip()

    def _joined(self, notes: list[str], whose: str) -> str:
        text = with_plain_line_ends("\n".join(dict.fromkeys(filter(None, notes))))
        if len(text) > NOTES_LENGTH:
            raise Refused(f"The notes on {whose} would pass {NOTES_LENGTH:,} characters. Shorten them in the file.")
        return text

    def _fighter(self, fighter: Fighter) -> Recognised:
        found, who = self.types.find(fighter), (fighter.name or fighter.type)[:NAME_LENGTH]
        recognised = Recognised(found.kind.name, found.status, found.role)
        if fighter.left_out or not fighter.count:
            self.notes.append(f"Not on the roster: {_told(fighter)}")
            why = "is set aside" if fighter.count else "has no models"
            self.warn(f"{who} {why}, and so is kept in the notes and not on the roster.")
            return recognised
        if found.status == "guessed":
            rivals = f" It could also be {listed(list(found.rivals), 'or')}." if found.rivals else ""
            self.warn(f"“{fighter.type[:60]}” is taken to be the type {found.kind.name}.{rivals}")
        if found.doubts and not fighter.fate:
            self.warn(f"{who}: the file gives no {' or '.join(found.doubts)}, so check what was assumed.")
        if found.written and found.role == "hired" and "upkeep" not in found.written:
            self.warn(f"{who} is a home-made hired sword, and the file gives no upkeep. Enter it, or none is charged.")
        for number in range(1 if self._grouped(found) else fighter.count):
            warrior = self._enlist(fighter, found, "" if number else fighter.name)
            notes = [*fighter.notes, *([warrior.notes] if warrior.notes else [])]
            self._skill_lists(warrior, fighter, notes)
            recognised.findings = self.outfitter.give(warrior, [*fighter.gear, *fighter.traits], notes)
            self._finish(warrior, fighter, notes)
            recognised.warriors.append(warrior)
        if found.written and self.roster.custom and found.role != "hired":
            self.own_types.append((found, recognised.warriors[0]))
        if not fighter.fate:
            self._assumptions(fighter, found, recognised.warriors[0])
        return recognised

    def _assumptions(self, fighter: Fighter, found: fighter_types.FoundFighter, warrior: Warrior) -> None:
        if found.model:
            self.modelled.append(f"{found.kind.name} from {found.model}")
        if fighter.experience is None and warrior.experience:
            self.unstated.append(warrior.name)
        if not fighter.role and not found.written and found.role != found.kind.role:
            self.warn(
                self.rules.terms.fill("{} has the $experience of $a_hero, and is taken to be one.").format(warrior.name)
            )
        start = self.sheet.advances_earned(replace(warrior, experience=found.kind.experience))
        if warrior.advances > start and not (fighter.profile or fighter.increases or fighter.traits):
            self.warn(
                f"{warrior.name} has earned advances, and the file shows none. They count as taken, "
                "so enter what they gave under Correct."
            )

    def _advances(self) -> None:
        pairs = zip(self.described.fighters, self.arrival.fighters, strict=True)
        enlisted = [(fighter, warrior) for fighter, each in pairs for warrior in each.warriors]
        self.arrival.warnings.extend(henchmen.set_advances_apart(self.sheet, enlisted))

    def _grouped(self, found: fighter_types.FoundFighter) -> bool:
        return found.role == "henchman" and self.rules.has_groups

    def _enlist(self, fighter: Fighter, found: fighter_types.FoundFighter, name: str) -> Warrior:
        kind, notes = found.kind, list[str]()
        count = fighter.count if self._grouped(found) else 1
        paid = kind.cost if fighter.cost is None else fighter.cost
        warrior = ranks.enlist(self.sheet, found.id, kind, self._short(name, notes), count, paid)
        warrior.role, warrior.notes, warrior.leader = found.role, "\n".join(notes), False
        if found.written:
            warrior.custom, warrior.flagged = dict(found.written), True
        if fighter.experience is not None:
            warrior.experience = fighter.experience
        warrior.advances = self.sheet.advances_earned(warrior)
        return warrior

    def _skill_lists(self, warrior: Warrior, fighter: Fighter, notes: list[str]) -> None:
        """A type that has lists keeps them. A promoted or home-made Hero has the file's, or else the usual two."""
        own = [] if warrior.custom else warrior.skill_lists
        found = {name: self.lists.exact(name) or self.lists.misspelt(name) for name in fighter.skill_lists}
        stated = [match.ids[0] for match in found.values() if match]
        unknown = [name for name, match in found.items() if not match]
        if special := [name for name in unknown if key(name) == key("special")]:
            peculiar = self.types.special_lists(fighter)
            stated += [] if own else peculiar
            unknown = [name for name in unknown if name not in special or not (own or peculiar)]
        if own:
            unknown += [self.rules.skill_lists[id] for id in stated if id not in own]
        elif stated:
            warrior.skill_lists = list(dict.fromkeys(stated))
        elif warrior.role == "hero" and not warrior.skill_lists:
            heroes = [kind for kind in self.types.like.fighters.values() if kind.role == "hero"]
            warrior.skill_lists = list(dict.fromkeys(id for kind in heroes for id in kind.skill_lists))[:2]
            if warrior.skill_lists and not fighter.fate:
                names = listed([self.rules.skill_lists[id] for id in warrior.skill_lists])
                self.warn(f"{warrior.name} has no skill lists in the file, and is given {names}.")
        if unknown:
            notes.append(f"Other skill lists: {', '.join(unknown)}")
            self.warn("Skill lists that a warrior does not have in these rules are kept in his notes.")

    def _finish(self, warrior: Warrior, fighter: Fighter, notes: list[str]) -> None:
        if fighter.with_kit:
            self.outfitter.issue_the_rest(warrior)
        self.outfitter.set_profile(warrior, fighter)
        if warrior.custom and warrior.spells:
            lores = [id for id, lore in self.rules.lores.items() if lore.spells.keys() & set(warrior.spells)]
            warrior.custom |= {"lore": lores[0]} if lores else {}
        if fighter.misses and not self.outfitter.keep_away(warrior, fighter.misses):
            notes.append(f"Battles to miss: {fighter.misses}")
        if not (fighter.fate or warrior.increases or fighter.traits) and self._settles_on_joining(warrior):
            self.warn(f"A {warrior.title} picks or rolls something on joining. The file has none for {warrior.name}.")
        if fighter.fate:
            ranks.lose(warrior, fighter.fate, warrior.count)
        warrior.notes = self._joined(notes, warrior.name)

    def _settles_on_joining(self, warrior: Warrior) -> bool:
        recruit, value = replace(warrior, marks={"fresh": 1}), self.sheet.value
        dues = self.rules.dues.values()
        return any(value(due.if_, warrior=recruit) and not value(due.if_, warrior=warrior) for due in dues)

    def _put_on_offer(self, found: fighter_types.FoundFighter, warrior: Warrior) -> None:
        """A home-made warband can hire more of its types, as good as the rawest of each that it has."""
        offered: dict[str, Any] = self.roster.custom["fighters"]
        profile = warrior.profile
        if known := offered.get(found.id):
            profile = {id: min(score, known["profile"].get(id, score)) for id, score in profile.items()}
        elif found.borrowed_cost:
            self.unpriced.append(f"{found.kind.name} {found.kind.cost}")
        role = "henchman" if known and known["role"] == "henchman" else warrior.custom["role"]
        offered[found.id] = (known if known and known["role"] == role else warrior.custom) | {"profile": dict(profile)}

    def _home_made_limits(self) -> None:
        custom, sheet = self.roster.custom, self.sheet
        custom["max_size"] = max(custom["max_size"], min(sheet.size, 100))
        custom["max_heroes"] = max(custom["max_heroes"], len(sheet.heroes))

    def _leader(self) -> None:
        pairs = zip(self.described.fighters, self.arrival.fighters, strict=True)
        heroes = [(fighter, w) for fighter, each in pairs for w in each.warriors if w.alive and w.role == "hero"]
        named = [w for f, w in heroes if f.leader or any(key(each.name) == key("leader") for each in f.traits)]
        born = [w for _, w in heroes if self.sheet.type_of(w).leader]
        if heroes:
            leader = next(iter([*named, *born]), None) or max((w for _, w in heroes), key=lambda w: w.experience)
            ranks.make_leader(self.sheet, leader)
            if len(named or born) != 1:
                self.warn(f"{leader.name} is taken to be the leader.")
        else:
            self.warn("There is no Hero to lead.")

    def _purse(self) -> None:
        described, roster = self.described, self.roster
        roster.purse = dict.fromkeys(self.sheet.type.purse, 0) | described.purse
        if "gold" in described.purse:
            return
        self.arrival.gold_is_guess = True
        if described.spent is not None:
            budget = described.budget or self.sheet.type.purse.get("gold", 0)
            roster.purse["gold"] = min(budget, max(0, budget - described.spent))
            self.warn(
                f"The gold in hand is a guess: {budget} to start with, less the file's total of {described.spent}."
            )
            return
        if described.budget is None:
            self.warn("The file does not say how much gold is in hand, so it is taken to be 0.")
            return
        spent = sum(item.paid for item in roster.gear(None))
        spent += sum(w.count * (w.paid + sum(item.paid for item in roster.gear(w))) for w in roster.living)
        roster.purse["gold"] = max(0, described.budget - spent)
        self.warn(
            f"The gold in hand is a guess: the file's {described.budget} is all that was ever spent or saved, and "
            f"what is on the roster costs {spent} in these rules."
        )

    def _doubts(self) -> None:
        if self.unstated:
            what = self.rules.terms.experience
            self.warn(f"The file gives no {what} for {listed(self.unstated)}, so it is that of a new recruit.")
        if self.modelled:
            self.warn(
                "A home-made type takes what the file lacks, such as its highest scores, from a type in these rules: "
                f"{listed(list(dict.fromkeys(self.modelled)))}."
            )
        if self.unpriced:
            self.warn(
                f"The file gives no cost to hire, so these are assumed: {listed(self.unpriced)}. "
                "To change one, correct each warrior of that type."
            )
        if unplaced := [f"“{label[:60]}”" for label in dict.fromkeys(self.described.unplaced)]:
            shown = [*unplaced[:20], *(["more"] if unplaced[20:] else [])]
            self.warn(f"A roster has no place for {listed(shown)}, so that is kept in the notes.")
        for each in self.arrival.all_findings:
            if each.status == "guessed":
                self.warn(f"“{each.mention.name[:60]}” is taken to be {each.name}{each.which}.")
            elif each.sort == "past":
                self.warn(f"{each.name} leaves nothing lasting, and is kept in the notes.")
        stated = self.described.rating
        if stated is not None and stated != (rating := self.sheet.rating):
            self.warn(f"The file gives a {self.rules.figures['rating'].name} of {stated}. Here it is {rating}.")


def _told(fighter: Fighter) -> str:
    heading = (
        f"{fighter.name} ({fighter.count} {fighter.type})" if fighter.count != 1 else f"{fighter.name} ({fighter.type})"
    )
    parts = [
        heading.strip(),
        f"{fighter.experience} XP" if fighter.experience else "",
        " ".join(f"{id}{score}" for id, score in fighter.profile.items()),
        ", ".join(f"{id} {gain:+}" for id, gain in fighter.increases.items()),
        ", ".join(str(each) for each in (*fighter.gear, *fighter.traits)),
        ", ".join(fighter.skill_lists),
        *fighter.notes,
    ]
    return " · ".join(filter(None, parts))
