"""Putting what a file mentions on a roster: items, skills, spells, injuries, and the profile that they leave."""

from collections.abc import Mapping, Sequence
from uuid import uuid4

from campaign.engine.expressions.parsing import Expression
from campaign.engine.expressions.values import LONGEST_TEXT
from campaign.engine.packs.schema import Procedure
from campaign.engine.prose.expressions import listed
from rosters.import_export.description import Fighter, Mention
from rosters.import_export.matching.arrival import Arrival
from rosters.import_export.matching.catalogue import Finding, catalogue_of
from rosters.import_export.matching.fighter_types import title
from rosters.import_export.matching.names import key, without_brackets
from rosters.operations.amending import NAME_LENGTH
from rosters.rules import access, ranks
from rosters.rules.scene import RosterScene
from rosters.rules.state import Effect, Item, Warrior
from rosters.verbs.effects import Lay


class Outfitter:
    def __init__(self, arrival: Arrival, readings: Mapping[str, str]) -> None:
        self.arrival, self.readings, self.catalogue = arrival, readings, catalogue_of(arrival.sheet.rules)
        self.sheet, self.roster, self.rules = arrival.sheet, arrival.sheet.roster, arrival.sheet.rules

    def give(self, holder: Warrior | None, mentions: Sequence[Mention], notes: list[str]) -> list[Finding]:
        """To a warrior, or to the warband. What a name says beyond the thing itself is added to `notes`."""
        findings, likely, of_group = [], self.likely(holder), bool(holder and holder.role == "henchman")
        for mention in self.catalogue.regrouped(mentions, self.readings):
            finding = self.catalogue.find(mention, self.readings, likely, of_group)
            if self.namesake(finding):
                finding = Finding(mention, "own-skill", "", mention.name, "unknown")
            if holder and finding.sort == "own-skill" and finding.status == "unknown" and self.implied(holder, mention):
                continue
            findings.append(finding)
            for _ in range(mention.count):
                self._give_one(holder, finding)
            said_more = finding.id and key(without_brackets(mention.name)) != key(mention.name) != key(finding.name)
            has_no_text = finding.sort in ("own-skill", "own-spell") and holder
            if finding.sort in ("note", "past") or said_more or (has_no_text and mention.text):
                notes.append(f"{mention}: {mention.text}" if mention.text else str(mention))
            elif len(mention.name) > NAME_LENGTH or (not holder and finding.sort in ("skill", "spell")):
                notes.append(str(mention))
        return findings

    def likely(self, holder: Warrior | None) -> set[str]:
        if not holder:
            return set()
        lists, lores = self.sheet.skill_lists(holder), self.sheet.lores(holder)
        on_list = self.rules.equipment_lists.get(self.sheet.type_of(holder).equipment or "", {})
        skills = {id for id, skill in self.rules.skills.items() if skill.list_ in lists}
        special = ((id, item) for id, item in self.rules.items.items() if item.only_for or item.only_warbands)
        own = {id for id, item in special if access.suits(self.sheet, item)}
        return {*skills, *on_list, *own, *(id for lore in lores for id in self.rules.lores[lore].spells)}

    def namesake(self, finding: Finding) -> bool:
        """A rule that only shares its name with a mutation of other warbands. “Mutation: …” says that it is one."""
        if finding.sort != "item" or finding.mention.kind in ("item", "any") or finding.status == "chosen":
            return False
        theirs = access.suits(self.sheet, self.rules.items[finding.id])
        return not theirs and key(finding.mention.name) == key(finding.name)

    def implied(self, warrior: Warrior, mention: Mention) -> bool:
        """Files list among a warrior's rules what a roster shows in other ways."""
        kind, name = self.sheet.type_of(warrior), key(mention.name)
        if name == key("leader") and warrior.role == "hero":
            return True
        return (
            any(name == key(rule.name) for rule in self.sheet.special_rules(warrior))
            or (name in (key("wizard"), key("prayers")) and bool(kind.lore))
            or (name in (key("large"), key("large target")) and "large" in kind.tags)
            or (name == key("animal") and not kind.pace)
        )

    def _give_one(self, holder: Warrior | None, finding: Finding) -> None:
        mention, name = finding.mention, title(finding.mention.name)
        match finding.sort:
            case "item":
                ranks.add_item(self.sheet, finding.id, holder, self._paid(holder, finding))
            case "own-item":
                self._own_item(holder, mention)
            case "effect":
                self.lay(holder, self.catalogue.effects[finding.id])
            case "wound" | "own-injury":
                self._own_effect(holder, finding, "injury")
            case "own-skill" | "own-spell" if not holder:
                self._own_effect(None, finding, "boon")
            case "skill" | "own-skill" if holder and (finding.id or name) not in holder.skills:
                holder.skills.append(finding.id or name)
            case "spell" | "own-spell" if holder:
                holder.spells.append(finding.id or name)

    def _paid(self, holder: Warrior | None, finding: Finding) -> int:
        """What comes with his type was free. Where the file gives no price, the list's stands."""
        if holder:
            kind = self.sheet.type_of(holder)
            issued = kind.items.count(finding.id) + max((kit.count(finding.id) for kit in kind.kits), default=0)
            if sum(item.type == finding.id for item in self.roster.gear(holder)) < issued:
                return 0
        return self.rules.items[finding.id].cost if finding.mention.paid is None else finding.mention.paid

    def _own_item(self, holder: Warrior | None, mention: Mention) -> None:
        plain = (id for id, category in self.rules.categories.items() if not category.listed and not category.innate)
        custom = {"category": next(plain, next(iter(self.rules.categories), "")), "text": mention.text[:LONGEST_TEXT]}
        item = Item(self.sheet.new_id(), "", title(mention.name), holder.id if holder else None, mention.paid or 0)
        item.custom, item.flagged = custom | {"cost": item.paid}, True
        self.roster.items.append(item)

    def _own_effect(self, holder: Warrior | None, finding: Finding, kind: str) -> None:
        mention, name = finding.mention, title(finding.name)
        changes = {id: str(amount) for id, amount in mention.modifies.items() if id in self.rules.characteristics}
        text = (mention.text or self.catalogue.wounds.get(finding.id) or "")[:LONGEST_TEXT]
        effect = Effect(self.sheet.new_id(), name, text, kind, holder.id if holder else None, name)
        effect.definition = {"modifies": changes} if changes else {}
        self.roster.effects.append(effect)
        self.arrival.own_effects += [] if finding.id else [name]

    def lay(self, holder: Warrior | None, step: Lay) -> None:
        """By the very verb that the pack's tables use."""
        values = {"warrior": {"kind": "warrior", "id": holder.id}} if holder else {}
        lay = Lay(effect=step.effect, to=Expression("warrior") if holder else None)
        RosterScene(self.rules, self.roster, uuid4()).play(Procedure(do=[lay]), values)

    def keep_away(self, warrior: Warrior, battles: int) -> bool:
        """False if the pack has no way to miss a battle."""
        for id, rule in self.rules.effects.items():
            if "absent" in rule.modifies and rule.until and not rule.when and rule.times.constant:
                before = len(self.roster.effects)
                self.lay(warrior, Lay(effect=id))
                for effect in self.roster.effects[before:]:
                    effect.times = battles
                return True
        return False

    def issue_the_rest(self, warrior: Warrior) -> None:
        """What his type comes with, less what he has."""
        kind, held = self.sheet.type_of(warrior), [item.type for item in self.roster.gear(warrior)]
        if len(kind.kits) > 1 and not held:
            kit = listed([self.rules.items[id].name for id in kind.kits[0]])
            self.arrival.warnings.append(f"{warrior.name} has a choice of gear, and is taken to have {kit}.")
        for id in (*kind.items, *(kind.kits[0] if kind.kits and not held else ())):
            if id in held:
                held.remove(id)
            else:
                ranks.add_item(self.sheet, id, warrior)

    def set_profile(self, warrior: Warrior, fighter: Fighter) -> None:
        """A stated score is the one in play, so what his injuries and skills do is taken out of it first.

        What is then better than his type's is advances, and the rest is his own profile.
        """
        sheet = self.sheet
        warrior.increases = {id: gain for id, gain in fighter.increases.items() if id in warrior.profile}
        for id in fighter.profile:
            warrior.profile.setdefault(id, 0)
        bonuses = sheet.profile_bonuses(warrior)
        for id, stated in fighter.profile.items():
            worn = [each for each in bonuses[id] if each.source.item and not sheet.innate(each.source.item)]
            gear = sum(each.value for each in worn)
            gap = stated - warrior.profile[id] - (sum(each.value for each in bonuses[id]) - gear)
            # Some players write what their armour does into the profile, and some do not.
            if gear * gap > 0 and not fighter.before_gear:
                gap -= gear
            warrior.increases.pop(id, None)
            better = gap * self.rules.scale(id).step > 0
            if better and not warrior.custom and id in sheet.type_of(warrior).profile:
                warrior.increases[id] = gap
            else:
                warrior.profile[id] = max(0, warrior.profile[id] + gap)
