"""Asking the sponsor for a recruit. With `upgrade` or `replace` in the query, it is in place of that member."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaign.leagues.access import FORM_METHODS, CampaignRequest, attempt, members_only, posted, submit
from campaign.leagues.acting import Operation
from exploration.expeditions.forms import TroopForm
from exploration.expeditions.operations import teams
from exploration.expeditions.presenters import quotes
from exploration.expeditions.rules import ratios, troops
from exploration.expeditions.rules.troops import Recruit
from exploration.expeditions.views.finding import own_team, require_member_seen, say_what_was_logged, team_context
from rosters.rules.legality import is_draft
from rosters.rules.sheet import Sheet
from rosters.rules.state import Warrior
from rosters.store import load_sheet


@dataclass(frozen=True)
class Offer:
    recruit: Recruit
    tier: str
    price: int
    profile: str
    kit: list[str]
    closed: str


class Appeal:
    """What is being asked of the sponsor, and for whom."""

    def __init__(self, request: CampaignRequest, id: UUID) -> None:
        self.request, self.team = request, own_team(request, id)
        self.sheet = load_sheet(request.campaign, self.team)
        ways: tuple[teams.Way, ...] = ("upgrade", "replace")
        self.way: teams.Way = next((way for way in ways if way in request.GET), "enlist")
        self.member = self.sheet.roster.warrior(request.GET.get(self.way)) if self.way != "enlist" else None
        if self.way != "enlist" and not self.member:
            raise Http404

    def grant(self, operation: Operation, wanted: Recruit | str, name: str = "") -> str:
        if self.member:
            require_member_seen(self.request, operation, self.team, self.member.id)
        teams.take_on(operation, self.team, wanted, self.way, self.member.id if self.member else "", name)
        troop_list = reverse("troops", args=[self.request.campaign.slug, self.team.uuid])
        onward = self.team.get_absolute_url() if self.member else troop_list
        # A draft's list shows each recruit where he was picked.
        if self.member or not is_draft(self.sheet):
            say_what_was_logged(self.request, operation, onward)
        return onward

    @property
    def context(self) -> dict[str, Any]:
        query = f"?{self.way}={self.member.id}" if self.member else ""
        return team_context(self.request, self.team, self.sheet) | {
            "way": self.way,
            "member": self.member,
            "shown": quotes.member(self.sheet, self.member) if self.member else None,
            "query": query,
        }

    def offer(self, recruit: Recruit) -> Offer:
        rules, troop, member = troops.rules_of(self.sheet), recruit.troop, self.member
        upgrading = member if self.way == "upgrade" else None
        skills = [skill.name if (skill := rules.skills.get(id)) else id for id in (*troop.skills, *troop.abilities)]
        return Offer(
            recruit,
            f"{'allied ' * recruit.allied}{rules.tiers[troop.tier].name}",
            troop.cost - (upgrading.points if upgrading else 0),
            " ".join(f"{id}{troop.profile[id]}" for id in rules.characteristics if id in troop.profile),
            [*(rules.items[id].name for id in troop.items if id in rules.items), *recruit.other_gear, *skills],
            troops.why_not_upgrade(self.sheet, upgrading, recruit)
            if upgrading
            else troops.why_not_enlist(self.sheet, recruit, member),
        )


@members_only
@require_http_methods(FORM_METHODS)
def troops_on_offer(request: CampaignRequest, id: UUID) -> HttpResponse:
    appeal = Appeal(request, id)
    if request.method == "POST":
        wanted = request.POST.get("troop", "")
        return attempt(request, lambda operation: appeal.grant(operation, wanted), request.get_full_path())
    sheet, member = appeal.sheet, appeal.member
    recruits = troops.on_offer(sheet)
    if member and appeal.way == "upgrade":
        recruits = [each for each in recruits if each.allied == member.allied and each.troop.cost > member.points]
    offers = [appeal.offer(each) for each in recruits]
    context = appeal.context | {
        "own": [offer for offer in offers if not offer.recruit.allied or not offer.recruit.army],
        "allies": [offer for offer in offers if offer.recruit.allied and offer.recruit.army],
        "accounts": ratios.accounts(troops.rules_of(sheet), troops.slots(sheet)),
        "breaches": troops.breaches(sheet),
        "enlisted": [(each, quotes.member(sheet, each)) for each in reversed(sheet.roster.living) if is_draft(sheet)],
    }
    return render(request, "exploration/expeditions/troops.html", context)


@members_only
@require_http_methods(FORM_METHODS)
def enter_troop(request: CampaignRequest, id: UUID) -> HttpResponse:
    appeal = Appeal(request, id)
    form = TroopForm(
        troops.rules_of(appeal.sheet),
        posted(request),
        _as_he_is(appeal.sheet, appeal.member) if appeal.member else None,
    )

    def take_on(operation: Operation) -> str:
        return appeal.grant(operation, form.recruit, form.cleaned_data["name"])

    context = appeal.context | {"form": form}
    return submit(request, form, take_on) or render(request, "exploration/expeditions/enter_troop.html", context)


def _as_he_is(sheet: Sheet, member: Warrior) -> dict[str, Any]:
    """A champion differs from his troop in a number or two, so the form starts from that."""
    kind, issued = sheet.type_of(member), [item for item in sheet.roster.gear(member) if item.issued]
    innate = [*kind.skills, *getattr(kind, "abilities", ())]
    return {f"score-{id}": value for id, value in member.profile.items()} | {
        "title": member.title,
        "tier": member.tier,
        "allied": member.allied,
        "points": member.points,
        "abilities": ", ".join(skill.name if (skill := sheet.rules.skills.get(id)) else id for id in innate),
        "gear": [item.type for item in issued],
        "other_gear": ", ".join(item.name for item in issued if not item.type),
        "hide": kind.modifies["hide"].constant if "hide" in kind.modifies else None,
    }
