from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.audit.fairness import FACES, FEWEST_DICE, Tally
from campaign.audit.luck import rollers
from campaign.leagues.access import CampaignRequest, members_only

TALLEST_BAR = 40


@dataclass(frozen=True)
class Chart:
    """`bars` holds each face, its count and its height. `fair` is the height that fair dice tend to."""

    bars: list[tuple[int, int, int]]
    fair: int


@members_only
@require_safe
def luck(request: CampaignRequest) -> HttpResponse:
    found = [(each.member, [(own, _chart(own.tally)) for own in each.luck]) for each in rollers(request.campaign)]
    return render(request, "audit/luck.html", {"tab": "log", "rollers": found, "fewest": FEWEST_DICE})


def _chart(tally: Tally) -> Chart:
    fair = tally.dice / len(FACES)
    # Room above the fair line, so that an ordinary wobble does not fill the chart.
    scale = TALLEST_BAR / max(*tally.counts, fair * 1.5, 1)
    bars = [(face, count, round(count * scale)) for face, count in zip(FACES, tally.counts, strict=True)]
    return Chart(bars, round(fair * scale))
