"""What expeditions add to the league, and where the shared pages lead back to."""

from collections import Counter
from collections.abc import Iterator

from django.urls import reverse

from campaign.leagues.models import Campaign, Entrant
from campaign.leagues.reminders import Reminder
from campaign.leagues.season.leaders import Leader, Leaderboard
from exploration.expeditions.operations.playing import awaiting_aftermath
from exploration.expeditions.operations.training import training_due
from exploration.models import Sequence
from exploration.sequences.progress import Home
from rosters import league


def home_of(sequence: Sequence) -> Home:
    campaign, known = sequence.campaign, sequence.battle
    if sequence.side and sequence.kind != Sequence.Kind.POST_BATTLE:
        usual = "Setting out" if sequence.kind == Sequence.Kind.PRE_BATTLE else "At the table"
        heading = f"Marker {known['marker']}" if "marker" in known else usual
        return Home(heading, "The table", reverse("expedition", args=[campaign.slug, sequence.side.battle.uuid]))
    other = "A trade" if "trade" in known else "Extra training" if "training" in known else str(sequence)
    heading = "Aftermath" if sequence.kind == Sequence.Kind.POST_BATTLE else other
    return Home(heading, "The team", sequence.warband.entrant.url_in(campaign))


def expeditions_and_training(campaign: Campaign) -> Iterator[Reminder]:
    for side in awaiting_aftermath(campaign):
        assert side.entrant
        url, battle = reverse("expedition", args=[campaign.slug, side.battle.uuid]), side.battle
        if battle.reported:
            yield Reminder(side.entrant, "An aftermath is due", "On to the aftermath", url, battle.reported)
        else:
            yield Reminder(side.entrant, "An expedition is on the table", "To the table", url, battle.started)
    # Last, as a team that is out cannot take it, and one that sets out is offered it first.
    if due := training_due(campaign):
        url = reverse("extra-training", args=[campaign.slug, due.team.uuid])
        yield Reminder(due.team, "The sponsor offers extra training", "See the training", url)


def keenest_explorers(campaign: Campaign) -> Leaderboard:
    resolved: Counter[int] = Counter()
    aftermaths = Sequence.objects.filter(campaign=campaign, kind=Sequence.Kind.POST_BATTLE)
    for team, markers in aftermaths.values_list("warband__entrant", "battle__resolved"):
        resolved[team] += markers or 0
    best = (+resolved).most_common(league.LEADING_HEROES)
    teams = Entrant.objects.in_bulk([pk for pk, _ in best])
    leaders = [Leader(teams[pk].name, teams[pk].description, count, teams[pk].url_in(campaign)) for pk, count in best]
    return Leaderboard("Keenest explorers", "markers", leaders)
