"""The editor's labels for the sections, keys and verbs of a pack for warbands."""

from campaign.editor.contents import NOTES
from campaign.editor.forms import vocabulary as words
from campaign.editor.forms.vocabulary import COMMON, Offer, Options, Section, name_of
from campaign.engine.layers import Layer

GEAR, FIGHTERS, EVENTS, SETTINGS = "Gear and prices", "Warbands and fighters", "Dice and events", "Settings"
FORMULA = "A sum, such as: sum(w.rating for w in warriors). It may use + - * and //, which divides and rounds down."

words.SECTIONS |= {
    "effects": Section("Curses and blessings", "effect", "Ready-made effects that last.", EVENTS),
    "items": Section("Items", "item", "Weapons, armour, equipment and finds.", GEAR, ("category", "categories")),
    "equipment_lists": Section("Equipment lists", "list", "What each fighter may start with, and at what price.", GEAR),
    "sale": Section("Selling treasure", "table", "What it fetches, by amount and warband size.", GEAR),
    "warbands": Section("Warband types", "warband type", "Their gold, sizes and types of fighter.", FIGHTERS),
    "hired_swords": Section("Hired swords", "hired sword", "Fees, upkeep, and who may hire them.", FIGHTERS),
    "other_fighters": Section("Other fighters", "fighter", "Those who join only through an encounter.", FIGHTERS),
    "skills": Section("Skills", "skill", "What Heroes learn.", FIGHTERS, ("list", "skill_lists")),
    "lores": Section("Spells and prayers", "lore", "Each lore with its spells.", FIGHTERS),
    "maximums": Section("Highest characteristics", "race", "How far each race can advance.", FIGHTERS),
    "figures": Section("Rating and rout", "formula", "The formulas for a whole warband.", SETTINGS),
    "warrior_figures": Section("A warrior's rating and save", "formula", "The formulas for one warrior.", SETTINGS),
    "thresholds": Section("Experience for advances", "track", "The totals at which an advance is due.", SETTINGS),
    "warrior_limits": Section("What a warrior may carry", "limit", "Limits that hold for everyone.", SETTINGS),
    "skill_limits": Section("What a warrior may learn", "limit", "Limits on everyone's skills.", SETTINGS),
    "scales": Section("Steps of advances", "characteristic", "For those that do not simply go up by 1."),
    "dues": Section("Due before a battle", "thing due", "What a new warrior must roll or pick."),
    "categories": Section("Categories of item", "category"),
    "names": Section("Suggested names", "list of names"),
    "spellings": Section("Spellings in imports", "name", "What else players write for a type, or a word in its name."),
}
words.APART["fighters"] = ("name", "cost")
words.IN_ORDER.add("items")
words.ONE_OF |= {
    "fighters": "fighter type",
    "limits": "limit",
    "warrior_limits": "limit",
    "skill_limits": "limit",
    "ready_made": "fighter",
    "terms": "special price",
    "items": "item",
    "kits": "kit",
    "skills": "skill",
    "spells": "spell",
    "prices": "amount sold",
}
words.USUAL |= {
    "ItemRule": "text cost cost_dice rarity for_sale",
    "FighterType": "text cost max profile experience skill_lists equipment",
    "WarbandType": "text tags",
    "Pattern": "count items",
    "Skill": "text modifies",
    "EffectRule": "kind until modifies",
    "Terms": "cost rarity",
    "Figure": "text",
    "Spell": "difficulty text",
    "effect": "to",
    "item": "count",
    "recruit": "count",
    "experience": "to",
    "shop": "discount",
}
words.LABELS |= {
    "modifies": "Numbers that it changes",
    "when": "Steps that it sets off",
    "opens": "Opens these skill lists",
    "lores": "Gives these lores",
    "in_briefing": "Always in the briefing",
    "limits": "Limits",
    "need": "Allowed only if",
    "says": "What the player is told otherwise",
    "to": "Who gets it",
    "count": "How many",
    "cost_dice": "Plus dice|Such as 2D6.",
    "percent": "Per cent",
    "round": "Round the price",
    "premium": "Extra paid for what you sell",
    "EffectRule.text": "What the player is told|Say here what it does on the table, too.",
    "EffectRule.until": "Lasts until",
    "EffectRule.starts": "Sleeps until",
    "EffectRule.times": "Times that must come",
    "EffectRule.stacks": "A second one adds to the first",
    "EffectRule.tag": "Name that other rules know it by",
    "ItemRule.cost": "Price",
    "ItemRule.rarity": "Rarity|0 is common.",
    "ItemRule.for_sale": "Sold at the trading post",
    "ItemRule.terms": "Special prices",
    "ItemRule.only_warbands": "Only for these warbands",
    "ItemRule.not_warbands": "Not for these warbands",
    "ItemRule.for_henchmen": "Henchmen may carry it",
    "remove.keep_gear": "The gear goes to the stash",
    "choose.always_ask": "Ask even when only one option is open",
    "ItemRule.listed_with": "Open to whoever has one of these on his list",
    "ItemRule.fixed": "Stays with its bearer",
    "ItemRule.unique": "Only one exists",
    "ItemRule.save": "Armour save",
    "ItemRule.use": "Procedure when it is used",
    "ItemRule.use_button": "Button that uses it",
    "ItemRule.used_by": "Used only by warbands with these tags",
    "ItemRule.works_in_stash": "Works from the stash",
    "ItemRule.sellable": "Can be sold",
    "Category.own_list_only": "Sold only to warbands that list it",
    "Skill.repeatable": "Can be learned again",
    "FighterType.advances_due": "Advances to take at once",
    "WarbandType.perks": "Effects picked when founded",
    "WarbandType.ready_made": "The ready-made warband|Hired in order, as far as the gold goes.",
    "Pattern.count": "How many",
    "Perks.pick": "How many",
    "Perks.among": "Among",
    "Scale.step": "An advance adds|With a minus, lower is better. With 0 it never advances.",
    "Scale.suffix": "Written after the number",
    "Due.if": "For each warrior where",
    "offer_recruit.offer_recruit": "Question",
    "pick_perks.pick_perks": "Question",
    "explore.fixed": "Faces that are never changed",
    "explore.forced": "Results that must be faced",
    "explore.free_choice": "Every matching set counts",
    "Terms.if": "For buyers where",
    "Terms.cost": "Price",
    "Listing.cost": "Price",
    "Listing.founding_only": "Only when founding",
    "Skill.list": "Skill list",
    "FighterType.cost": "Cost to hire",
    "FighterType.min": "At least",
    "FighterType.max": "At most",
    "FighterType.experience": "Starting experience",
    "FighterType.pace": "Pace of advances|2 is half as fast; 0 is never.",
    "FighterType.maximums": "Race, for highest characteristics",
    "FighterType.equipment": "Equipment list",
    "FighterType.items": "Comes with",
    "FighterType.kits": "Comes with one of these kits",
    "FighterType.for_hire": "Can be hired",
    "FighterType.leader": "Leads the warband",
    "FighterType.rating": "Own rating|Before experience. Leave it empty for the usual one.",
    "FighterType.spells": "Spells at the start",
    "WarbandType.purse": "Starts with",
    "WarbandType.min_size": "Fewest warriors",
    "WarbandType.max_size": "Most warriors",
    "WarbandType.max_heroes": "Most Heroes",
    "WarbandType.alignments": "Picks one of these when founded",
    "WarbandType.names": "Suggested names",
    "WarbandType.fighters": "Fighter types",
    "Figure.value": f"Formula|{FORMULA}",
    "SaleTable.bands": "Largest warband in each size band",
    "SaleTable.prices": "Prices|A line for each amount sold, with a price for each band and one for larger warbands.",
    "gold.gold": "Amount|10 or 2D6; -D6 loses it.",
    "treasure.treasure": "Amount|1 or D3; -1 loses it.",
    "experience.experience": "Points",
    "experience.for": "More, by reason",
    "share_experience.share_experience": "Points",
    "effect.effect": "Effect",
    "effect.to": "Laid on",
    "effect.binds": "Item bound to it",
    "lift.lift": "Which",
    "recruit.recruit": "Fighter",
    "shop.shop": "Title of the shop",
    "shop.most_rare": "Rarest item on sale",
    "remove.fate": "His fate|Such as: killed by wolves.",
    "improve.improve": "One of",
    "improve.by_roll": "Decided by a roll",
    "improve.or_any": "Any other, if these are at their highest",
    "keep_or_sell.keep_or_sell": "Item",
    "free_hired_sword.free_hired_sword": "Question",
    "disband.disband": "Why",
}
words.MENU[COMMON] |= {
    "gold": Offer("Gain or lose gold"),
    "treasure": Offer("Gain or lose treasure"),
    "item": Offer("Gain an item"),
    "share_experience": Offer("Share out experience"),
    "curse": Offer("Lay a curse", {"effect": {"kind": "curse"}}),
    "blessing": Offer("Grant a blessing", {"effect": {"kind": "boon"}}),
    "effect": Offer("Lay an effect"),
}
words.MENU |= {
    "Warriors": {
        "experience": Offer("Give one warrior experience", {"experience": "1", "to": "leader"}),
        "recruit": Offer("Gain a fighter"),
        "free_hired_sword": Offer("Offer a free hired sword"),
        "offer_recruit": Offer("Offer a free fighter of the warband's own"),
        "release": Offer("End a hired sword's contract"),
        "join_group": Offer("Offer a recruit to a group"),
        "knock_out": Offer("Put a warrior out of action"),
        "remove": Offer("Lose a warrior for good"),
        "improve": Offer("Raise a characteristic"),
        "learn_skill": Offer("Learn a skill"),
        "learn_spell": Offer("Learn a spell"),
        "promote": Offer("Make a henchman a Hero"),
        "lead": Offer("Make a warrior the leader"),
        "lift": Offer("End a curse or other effect"),
    },
    "Gear and trade": {
        "shop": Offer("Open a shop"),
        "keep_or_sell": Offer("Find an item to keep or sell"),
        "lose_gear": Offer("Lose a warrior's gear"),
        "discard": Offer("Lose items"),
        "hand_over": Offer("Hand items to a warrior"),
        "rename": Offer("Rename an item"),
        "buy": Offer("Buy one item"),
        "sell": Offer("Sell items"),
        "sell_treasure": Offer("Offer to buy treasure"),
        "resource": Offer("Gain or lose another resource"),
    },
    "Running the sequence": {
        "for_opponent": Offer("Do something to the opponent"),
        "mark": Offer("Remember something until the next battle"),
        "fire": Offer("Set off what waits for a moment"),
        "spend": Offer("Run down effects that last until a moment"),
        "explore": Offer("Roll the exploration dice"),
        "take_the_field": Offer("Note how each warrior fared"),
        "pick_perks": Offer("Pick the warband's perks"),
        "cancel": Offer("Take back a stage"),
        "disband": Offer("End the warband"),
    },
}

ONE = {"leader": "The leader", "warrior": "The warrior in question"}
MANY = {
    "able_heroes": "Heroes still standing",
    "heroes": "All Heroes",
    "able_warriors": "Heroes and groups still standing",
    "able_models": "Every model still standing",
    "warriors": "All Heroes and groups",
    "casualties": "Models out of action",
}
THINGS = {"stash": "Items in the stash", "items": "All items", "curses": "The warband's curses"}
for verb in ("knock_out", "remove", "learn_skill", "learn_spell", "promote", "lead", "lose_gear", "release"):
    words.SUGGESTED[f"{verb}.{verb}"], words.LABELS[f"{verb}.{verb}"] = ONE, "Who"
words.SUGGESTED |= dict.fromkeys(("effect.to", "item.to", "experience.to", "hand_over.to", "mark.on"), ONE)
words.SUGGESTED |= dict.fromkeys(("among", "carried_by"), MANY)
words.SUGGESTED |= dict.fromkeys(("pick.pick", "each.each"), MANY | THINGS)
words.SUGGESTED |= {
    "lift.lift": {"curses": "Every curse"},
    "test.test": {"leader.Ld": "The leader's Leadership"}
    | {f"warrior.{id}": f"The warrior's {name}" for id, name in [("Ld", "Leadership"), ("T", "Toughness")]}
    | {f"warrior.{id}": f"The warrior's {name}" for id, name in [("I", "Initiative"), ("S", "Strength")]},
}
words.UNSET |= {"effect.to": "The whole warband", "item.to": "The stash", "EffectRule.until": "It is lifted"}


def fighters(rules: Layer) -> Options:
    lists = [(band["name"], band["fighters"]) for band in rules["warbands"].values()]
    lists += [("hired sword", rules.get("hired_swords", {})), ("other", rules.get("other_fighters", {}))]
    found = {id: f"{name_of(id, kind)} ({whose})" for whose, kinds in reversed(lists) for id, kind in kinds.items()}
    return dict(sorted(found.items(), key=lambda option: option[1]))


def on_lists(rules: Layer, id: str) -> str:
    if count := sum(id in listed for listed in rules.get("equipment_lists", {}).values()):
        where = "1 equipment list" if count == 1 else f"{count} equipment lists"
        return f"This also has a price on {where}, which new warbands buy from. “Prices” changes them together."
    return "This is on no equipment list. Add a weapon or armour to a list, so that its fighters may carry it."


words.NAMED["recruit.recruit"] = fighters
words.NAMED_WITHIN["Pattern.type"] = "fighters"
NOTES["items"] = on_lists
