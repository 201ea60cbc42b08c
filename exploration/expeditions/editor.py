"""What the rules editor needs to know of expeditions: its conditions, teams to try a rule on, and a page of its own."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from uuid import UUID, uuid5

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.editor.access import Desk
from campaign.editor.contents import Tool
from campaign.editor.trying.subjects import Candidate, Subject
from campaign.editor.views.entry import SAVED
from campaign.engine.errors import PackError, Refused
from campaign.engine.packs.labels import Options, name_of
from campaign.engine.packs.layers import Layer
from campaign.engine.packs.schema import Pack
from campaign.leagues.models import Campaign
from campaign.web.forms import EditForm
from exploration import trials
from exploration.expeditions.rules import troops
from exploration.expeditions.rules.schema import MOST_MARKERS, ExpeditionRules
from exploration.sequences.playing import NO_BATTLE
from rosters.rules.scene import Surroundings
from rosters.rules.sheet import Sheet
from rosters.rules.state import Roster


def conditions(rules: Layer) -> dict[str, Options]:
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
            **{f"warrior.tier == '{id}'": f"His tier is {name_of(id, tier)}" for id, tier in tiers.items()},
        },
        "The sponsor": {f"warband.type == '{id}'": f"It is {name_of(id, each)}" for id, each in sponsors.items()},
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
    return render(request, "exploration/expeditions/rating.html", {"form": form})


TEAM_RATING = Tool("Team rating and Rep", "The formula, starting Rep and markers.", team_rating, ("tiers",))
