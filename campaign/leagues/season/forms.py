from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from django import forms

from campaign.engine.packs.schema import Award
from campaign.engine.packs.terms import Terms
from campaign.leagues.models import Entrant, Round, Side
from campaign.leagues.operations.battles import MOST_SIDES
from campaign.leagues.operations.guards import LONGEST_REASON
from campaign.leagues.season import scoring
from campaign.leagues.season.history import Match
from campaign.leagues.season.operations import awards, rounds
from campaign.leagues.season.operations.awards import Resource
from campaign.leagues.season.operations.pairings import Method
from campaign.leagues.season.operations.results import LONGEST_DISPUTE
from campaign.web.forms import EditForm

BYE = "bye"
PLAN = ("setting", "starts", "ends", "scenario", "notes")
EXTRAS = ("played", "leader")  # points that are left empty for none
PLACES = ("First", "Second", "Third", "Fourth")
METHODS_EXPLAINED = (
    "Swiss matches those on like points and avoids rematches. In a round robin everyone meets everyone. "
    "With free challenges, players find their own games."
)


def _day(label: str) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


def _reason() -> forms.CharField:
    return forms.CharField(max_length=LONGEST_REASON, help_text="Everyone will see it in the log.")


def _whole(label: str, low: int, high: int, required: bool = True, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, max_value=high, required=required, help_text=help_text)


class MethodForm(forms.Form):
    method = forms.ChoiceField(
        label="Pair by", choices=Method.choices, widget=forms.RadioSelect, help_text=METHODS_EXPLAINED
    )
    odd = forms.ChoiceField(
        label="With an odd number",
        choices=[("three-way", "A three-way game"), (BYE, "A bye")],
        widget=forms.RadioSelect,
        required=False,
    )

    @property
    def three_way(self) -> bool:
        return bool(self.cleaned_data["odd"] != BYE)


class RoundForm(forms.Form):
    """A round's plan. `usual` are the awards of its setting."""

    scenario = forms.CharField(
        max_length=rounds.LONGEST_SCENARIO,
        required=False,
        help_text="Each battle of the round starts with it. Left empty, the players roll or pick.",
        widget=forms.TextInput({"list": "scenarios"}),
    )
    starts, ends = _day("Starts"), _day("Ends")
    notes = forms.CharField(max_length=rounds.LONGEST_NOTES, required=False, widget=forms.Textarea({"rows": 3}))

    def __init__(self, data: Any, settings: Mapping[str, str], usual: Mapping[str, Award], **more: Any) -> None:
        super().__init__(data, **more)
        self.usual = usual
        widget = forms.RadioSelect if len(settings) > 1 else forms.HiddenInput
        self.fields["setting"] = forms.ChoiceField(choices=list(settings.items()), widget=widget)
        for id, award in usual.items():
            field = self.fields[f"award-{id}"] = _whole(award.name, 0, rounds.MOST_AWARDED, required=False)
            field.widget.attrs["placeholder"] = f"Usually {award.amount}"

    @property
    def award_fields(self) -> list[forms.BoundField]:
        return [self[f"award-{id}"] for id in self.usual]

    @property
    def plan(self) -> dict[str, Any]:
        data = self.cleaned_data
        given = {id: data[f"award-{id}"] for id in self.usual if data[f"award-{id}"] is not None}
        return {name: data[name] for name in PLAN} | {"awards": given}


class PlanForm(EditForm, RoundForm):
    """Changes the plan of a round that has begun."""

    def __init__(self, data: Any, settings: Mapping[str, str], usual: Mapping[str, Award], round: Round) -> None:
        super().__init__(data, settings, usual)
        self.initial = self._values(round)

    def _values(self, round: Round) -> dict[str, Any]:
        amounts = {f"award-{id}": round.awards.get(id) for id in self.usual}
        return {name: getattr(round, name) for name in PLAN} | amounts

    def plan_for(self, round: Round, usual_in: Callable[[str], Mapping[str, Award]]) -> dict[str, Any]:
        """The sender's changes to the round as it is now. An award that its setting lacks is dropped."""
        data = self.merged(self._values(round))
        amounts = round.awards | {id: data[f"award-{id}"] for id in self.usual}
        known = usual_in(data["setting"])
        given = {id: amount for id, amount in amounts.items() if amount is not None and id in known}
        return {name: data[name] for name in PLAN} | {"awards": given}


class NewRoundForm(RoundForm, MethodForm):
    method = forms.ChoiceField(
        label="Pair by",
        choices=[*Method.choices, ("later", "Decide later")],
        widget=forms.RadioSelect,
        required=False,
        help_text=METHODS_EXPLAINED,
    )


class SeatingForm(forms.Form):
    """Each entrant's game, by number. `games` are the byes and games that have not begun."""

    def __init__(self, data: Any, entrants: Sequence[Entrant], matches: Sequence[Match]) -> None:
        super().__init__(data)
        matches = [match for match in matches if not match.bye]
        members = {each: str(number) for number, match in enumerate(matches, 1) for each in match.entrants}
        members |= {match.entrants[0]: BYE for match in matches if match.bye}
        numbers = [(str(number), f"Game {number}") for number in range(1, len(entrants) // 2 + 1)]
        order = {entrant: place for place, entrant in enumerate(members)}
        self.entrants = sorted(entrants, key=lambda entrant: order.get(entrant, len(order)))
        for entrant in self.entrants:
            self.fields[str(entrant.uuid)] = forms.ChoiceField(
                label=entrant.name,
                choices=[("", "No game"), *numbers, (BYE, "Bye")],
                required=False,
                initial=members.get(entrant, ""),
            )

    def clean(self) -> None:
        tables = defaultdict(list)
        for entrant in self.entrants:
            tables[self.cleaned_data.get(str(entrant.uuid), "")].append(entrant)
        tables.pop("", None)
        byes = [[entrant] for entrant in tables.pop(BYE, [])]
        for number, seated in tables.items():
            if len(seated) == 1:
                self.add_error(str(seated[0].uuid), f"Nobody else is in game {number}. Add an opponent, or give a bye.")
        self.matches = [*(tables[number] for number in sorted(tables, key=int)), *byes]


class ScoringForm(EditForm):
    won = _whole("Win", -scoring.MOST_POINTS, scoring.MOST_POINTS)
    drew = _whole("Draw", -scoring.MOST_POINTS, scoring.MOST_POINTS)
    lost = _whole("Loss", -scoring.MOST_POINTS, scoring.MOST_POINTS)
    bye = _whole("Bye", -scoring.MOST_POINTS, scoring.MOST_POINTS)
    shared_win = _whole(
        "Shared win", -scoring.MOST_POINTS, scoring.MOST_POINTS, False, "Left empty, it is worth a whole win."
    )
    solo_win = _whole(
        "Win alone against several", -scoring.MOST_POINTS, scoring.MOST_POINTS, False, "Left empty, it is worth a win."
    )
    played = _whole("For playing a game", -scoring.MOST_POINTS, scoring.MOST_POINTS, required=False)
    leader = _whole("For felling an enemy leader", -scoring.MOST_POINTS, scoring.MOST_POINTS, required=False)
    guests = forms.BooleanField(label="Games against guests score", required=False)
    round_cap = _whole("In a round", 1, scoring.HIGHEST_CAP, required=False)
    season_cap = _whole("In the season", 1, scoring.HIGHEST_CAP, required=False)
    rival_cap = _whole("Against one opponent", 1, scoring.HIGHEST_CAP, required=False)
    best = forms.BooleanField(label="Count the best games, not the first", required=False)

    def __init__(self, data: Any, current: scoring.Scoring, terms: Terms) -> None:
        super().__init__(data, initial=self._values(current))
        for place, label in enumerate(PLACES):
            choices = [("", "None"), *((id, terms.fill(name)) for id, name in scoring.TIE_BREAKS.items())]
            self.fields[f"break-{place}"] = forms.ChoiceField(label=label, choices=choices, required=False)

    @property
    def break_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("break-")]

    @staticmethod
    def _values(current: scoring.Scoring) -> dict[str, Any]:
        breaks = zip_longest(range(len(PLACES)), current.tie_breaks, fillvalue="")
        extras = {name: getattr(current, name) or None for name in EXTRAS}
        return vars(current) | extras | {f"break-{place}": name for place, name in breaks}

    def applied_to(self, now: scoring.Scoring) -> scoring.Scoring:
        data = self.merged(self._values(now))
        breaks = [name for field in self.break_fields if (name := data.pop(field.name))]
        return scoring.Scoring(**data | {name: data[name] or 0 for name in EXTRAS}, tie_breaks=breaks)


class AwardForm(forms.Form):
    entrant = forms.ChoiceField(label="To")
    points = _whole("Points", -awards.MOST_AWARDED, awards.MOST_AWARDED, help_text="A negative number is a penalty.")
    reason = _reason()

    def __init__(self, data: Any, entrants: Sequence[Entrant], **more: Any) -> None:
        super().__init__(data, **more)
        self.entrants = {str(entrant.uuid): entrant for entrant in entrants}
        choices = [("", "Choose…"), *((id, entrant.name) for id, entrant in self.entrants.items())]
        self.fields["entrant"] = forms.ChoiceField(label="To", choices=choices)


class CatchUpForm(forms.Form):
    """Filled in with what is suggested for the rounds `missed`."""

    def __init__(self, data: Any, resources: Sequence[Resource], missed: int, points_each: int) -> None:
        super().__init__(data)
        self.resources = resources
        why = f"Suggested: {points_each} for each round missed, as for a draw."
        self.fields["points"] = _whole("League points", 0, awards.MOST_AWARDED, required=False, help_text=why)
        self.initial = {"points": missed * points_each}
        for each in resources:
            why = f"Suggested: {each.each_round} for each round missed, {each.why}." if each.each_round else ""
            self.fields[f"give-{each.id}"] = _whole(each.name.capitalize(), 0, awards.MOST_GRANTED, False, why)
            self.initial[f"give-{each.id}"] = missed * each.each_round
        self.fields["reason"] = _reason()
        self.initial["reason"] = f"Catch-up for {missed} missed round{'s' if missed > 1 else ''}" if missed else ""

    @property
    def amounts(self) -> dict[str, int]:
        return {each.id: self.cleaned_data[f"give-{each.id}"] or 0 for each in self.resources}


class ForfeitForm(forms.Form):
    """`offered` are the entrants of the game whose forfeit the member may change."""

    def __init__(self, data: Any, match: Match, offered: Sequence[Entrant]) -> None:
        super().__init__(data)
        self.match, self.offered = match, offered
        self.fields["who"] = forms.MultipleChoiceField(
            label="Who forfeits?",
            choices=[(str(each.uuid), each.name) for each in offered],
            initial=[str(each.uuid) for each in match.forfeited],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        self.fields["reason"] = _reason()
        self.fields["reason"].required, self.fields["reason"].label = False, "Reason, if you like"

    @property
    def giving_up(self) -> list[Entrant]:
        ticked = [each for each in self.offered if str(each.uuid) in self.cleaned_data["who"]]
        return [*ticked, *(each for each in self.match.forfeited if each not in self.offered)]


class DisputeForm(forms.Form):
    reason = forms.CharField(
        label="What is wrong with the report?",
        max_length=LONGEST_DISPUTE,
        widget=forms.Textarea({"rows": 3}),
        help_text="Everyone will see it in the log.",
    )


class ResultForm(forms.Form):
    """How it went for each of `parties`: the entrants of a pairing, or the sides of a battle."""

    def __init__(self, data: Any, parties: Sequence[Entrant | Side], reason: bool = False) -> None:
        super().__init__(data)
        self.parties = parties
        teams = [("0", "No allies"), *((str(n), f"Alliance {n}") for n in range(1, MOST_SIDES // 2 + 1))]
        for party in parties:
            self.fields[f"result-{party.uuid}"] = forms.ChoiceField(
                label=party.name,
                choices=Side.Result.choices,
                widget=forms.RadioSelect,
                initial=getattr(party, "result", ""),
            )
            if len(parties) > 2:
                self.fields[f"alliance-{party.uuid}"] = forms.ChoiceField(
                    label=f"Allies of {party}", choices=teams, required=False, initial=getattr(party, "alliance", 0)
                )
        if reason:
            self.fields["reason"] = _reason()

    @property
    def results(self) -> dict[int, str]:
        return {party.pk: self.cleaned_data[f"result-{party.uuid}"] for party in self.parties}

    @property
    def alliances(self) -> dict[int, int]:
        return {party.pk: int(self.cleaned_data.get(f"alliance-{party.uuid}") or 0) for party in self.parties}
