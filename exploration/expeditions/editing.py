"""What the rules editor needs to know of expeditions: its words, teams to try a rule on, and a page of its own."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from uuid import UUID, uuid5

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.editor.access import Desk
from campaign.editor.contents import TOOLS, Tool
from campaign.editor.forms import vocabulary as words
from campaign.editor.forms.vocabulary import Offer, Section
from campaign.editor.trying import subjects
from campaign.editor.trying.subjects import Candidate, Subject
from campaign.editor.views.entry import SAVED
from campaign.engine.errors import PackError, Refused
from campaign.engine.layers import Layer
from campaign.engine.schema import Pack
from campaign.leagues.models import Campaign
from campaign.seen import EditForm
from exploration import trials
from exploration.expeditions import troops
from exploration.expeditions.schema import MOST_MARKERS, ExpeditionRules
from exploration.playing import NO_BATTLE
from rosters.scene import Surroundings
from rosters.sheet import Sheet
from rosters.state import Roster

GROUP = "Expeditions"
words.SECTIONS |= {
    "tiers": Section("Troop ratios", "tier", "How many lesser troops each better or allied one needs.", GROUP),
    "scenarios": Section("Scenarios", "scenario", "Each picks the table for its encounters.", GROUP),
    "actions": Section("Recording at the table", "action", "What a player can note about a member.", GROUP),
    "impulses": Section("Impulse chart", "chart", "When each speed may act.", GROUP),
}
words.USUAL |= {
    "Troop": "text cost profile items abilities",
    "Sponsor": "text fighters ready_made lores",
    "Tier": "ratio allied_ratio",
    "Scenario": "text",
    "Action": "text only_if",
    "place_foes": "count led_by",
}
words.ONE_OF |= {"abilities": "ability"}
words.LABELS |= {
    "Tier.rank": "Rank|The lowest tier has the lowest number.",
    "Tier.ratio": "Backers needed from the tiers below|0 allows any number.",
    "Tier.allied_ratio": "The same, for an ally",
    "Troop.cost": "Rep",
    "Troop.items": "Sponsor's gear",
    "Troop.abilities": "Abilities|In your own words. Each raises the price of skills.",
    "Troop.for_hire": "On offer",
    "Sponsor.purse": "Starts with",
    "Sponsor.fighters": "Troops",
    "Sponsor.ready_made": "Ready-made team|Core first, so that the others have their slots.",
    "Sponsor.lores": "Spell lists for its casters",
    "Sponsor.names": "Suggested names",
    "Sponsor.max_size": "Most members",
    "Scenario.encounters": "Encounter table",
    "Action.run": "Procedure",
    "Action.only_if": "Offered only if",
    "ImpulseChart.acts_on": "Lowest D6 that acts",
    "ImpulseChart.speeds": "Impulses of each speed",
    "place_foes.place_foes": "Foes",
    "place_foes.led_by": "Led by|Such as: a Packmaster.",
    "meet_encounter.meet_encounter": "Table, when there is no scenario",
    "resolve_marker.resolve_marker": "What the player is told",
    "leave_foes.leave_foes": "How many",
    "drop_items.drop_items": "Items",
    "train.train": "One of",
    "train.cost": "Price in XP",
    "train.or": "Button for training nobody",
    "train.spells_if": "May take a spell if",
    "trade_item.trade_item": "Item offered",
    "trade_item.for": "Id of the item asked for",
}
words.MENU[GROUP] = {
    "place_foes": Offer("Place foes by the marker"),
    "meet_encounter": Offer("Roll the scenario's encounter"),
    "resolve_marker": Offer("Resolve the marker", {"resolve_marker": "The marker is resolved."}),
    "leave_foes": Offer("Leave foes by the marker"),
    "drop_items": Offer("Drop items on the table"),
    "train": Offer("Buy a skill or spell"),
    "trade_item": Offer("Offer another team a trade"),
}


def conditions(rules: Layer) -> words.Grouped:
    tiers, sponsors = rules.get("tiers", {}), rules.get("warbands", {})
    return {
        "The team has": {
            **{f"warband.{id} >= #": f"It has at least this much {name}:" for id, name in rules["resources"].items()},
            "warband.size >= #": "It has at least this many members:",
            "warband.rating >= #": "Its rating is at least:",
        },
        "The dice": {"rolled >= #": "The last roll was at least:", "rolled <= #": "The last roll was at most:"},
        "The member in question": {
            "warrior.able": "He is on the table",
            "warrior.allied": "He is an ally",
            **{f"warrior.tier == '{id}'": f"His tier is {words.name_of(id, tier)}" for id, tier in tiers.items()},
        },
        "The sponsor": {f"warband.type == '{id}'": f"It is {words.name_of(id, each)}" for id, each in sponsors.items()},
    }


# A trial is replayed for each page, and its answers name members by id, so the ids must come out the same.
_IDS = UUID("0c3b7e52-41f6-4b0a-8f0d-6a2f9d1c5e77")


def candidates(rules: Pack, campaigns: Sequence[Campaign]) -> list[Candidate]:
    assert isinstance(rules, ExpeditionRules)
    stored = [each for each in trials.candidates(rules, campaigns) if each.key not in rules.warbands]
    return stored + [
        Candidate(id, sponsor.name, "Ready-made", partial(_ready_made, rules, id))
        for id, sponsor in rules.warbands.items()
        if sponsor.ready_made
    ]


def _ready_made(rules: ExpeditionRules, id: str) -> Subject:
    sponsor, numbers = rules.warbands[id], count()
    roster = Roster(str(uuid5(_IDS, id)), sponsor.name, id, tags=list(sponsor.tags), purse=dict(sponsor.purse))
    troops.fill(Sheet(rules, roster, lambda: str(uuid5(_IDS, f"{id} {next(numbers)}"))))
    return trials.WarbandOnTrial(rules, roster, Surroundings(NO_BATTLE))


subjects.GAMES["expedition"] = candidates
words.CONDITIONS["expedition"] = conditions

FORMULAS = {1: "Rep + spent XP + gold + own items", 10: "Rep + spent XP + (gold + own items) ÷ 10"}


class SeasonForm(EditForm):
    formula = forms.TypedChoiceField(coerce=int, widget=forms.RadioSelect, label="Team rating")
    rep = forms.IntegerField(
        min_value=1, max_value=9999, required=False, label="Rep of a new team", help_text="For every sponsor."
    )
    markers = forms.IntegerField(
        min_value=1,
        max_value=MOST_MARKERS,
        label="Markers for each team",
        help_text="Players can change it at the table.",
    )


def _season_in(rules: Layer) -> dict[str, int | str]:
    numbers, starts = rules["numbers"], {each["purse"].get("rep", "0") for each in rules["warbands"].values()}
    share = int(numbers["gold_per_rating_point"])
    return {"formula": share, "markers": numbers["markers_per_team"], "rep": min(starts) * (len(starts) == 1)}


def team_rating(request: HttpRequest, desk: Desk) -> HttpResponse:
    initial = _season_in(desk.bench.rules)
    share = int(initial["formula"])
    form = SeasonForm(request.POST if request.method == "POST" else None, initial=initial)
    formula = form.fields["formula"]
    assert isinstance(formula, forms.ChoiceField)
    formula.choices = list(({share: f"Rep + spent XP + (gold + own items) ÷ {share}"} | FORMULAS).items())

    def edit(rules: Layer) -> None:
        given = form.merged(_season_in(rules))
        rules["numbers"] |= {"gold_per_rating_point": str(given["formula"]), "markers_per_team": str(given["markers"])}
        for sponsor in rules["warbands"].values() if given["rep"] else ():
            sponsor["purse"]["rep"] = str(given["rep"])

    if form.is_valid():
        try:
            desk.bench.save(edit, {})
        except (PackError, Refused) as fault:
            form.add_error(None, str(fault))
        else:
            messages.success(request, SAVED)
            return redirect(request.get_full_path())
    return render(request, "expeditions/rating.html", {"form": form})


TOOLS["team-rating"] = Tool("Team rating and Rep", "The formula, starting Rep and markers.", team_rating, ("tiers",))
