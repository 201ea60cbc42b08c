"""Round dates and agreed challenges as a calendar feed. A calendar cannot sign in, so its address is the key."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.core import signing
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar, Event

from campaign.leagues.models import Challenge, Member, Round
from campaign.leagues.season.history import Season

SALT = "calendar"


def feed_path(member: Member) -> str:
    return reverse("calendar", args=[signing.Signer(salt=SALT).sign(f"{member.pk}-{member.user_id}-{member.uuid.hex}")])


def holder_of(key: str) -> Member | None:
    """It stops working when they leave."""
    try:
        pk, user, uuid = signing.Signer(salt=SALT).unsign(key).split("-")
    except (signing.BadSignature, ValueError):
        return None
    members = Member.objects.filter(pk=int(pk), user=int(user), uuid=uuid, left=False, user__is_active=True)
    return members.select_related("campaign__chain").first()


def feed(member: Member, site: str) -> bytes:
    campaign, calendar = member.campaign, Calendar()
    for name, value in {"prodid": "-//Wyrdledger//EN", "version": "2.0", "x-wr-calname": campaign.name}.items():
        calendar.add(name, value)
    for row, title, first, last, notes, path in _dates(member):
        event = Event()
        event.add("uid", f"{row.uuid}.{campaign.chain.uuid}")
        event.add("dtstamp", timezone.now())
        event.add("summary", f"{campaign.name}: {title}")
        event.add("dtstart", first)
        event.add("dtend", min(last, date.max - timedelta(days=1)) + timedelta(days=1))
        event.add("description", "\n".join([*notes, site + path]))
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _dates(member: Member) -> Iterator[tuple[Round | Challenge, str, date, date, list[str], str]]:
    season, slug = Season(member.campaign), member.campaign.slug
    for number, round in season.rounds.items():
        if first := round.starts or round.ends:
            own = [each for each in season.matches_in(number) if any(e.player_id == member.pk for e in each.seated)]
            notes = [*filter(None, [round.scenario]), *(match.arrangement for match in own if match.paired)]
            title = f"{member.campaign.rules.terms.round} {number}{'' if round.starts else ' ends'}"
            yield round, title, first, round.ends or first, notes, reverse("round", args=[slug, number])
    agreed = Challenge.objects.filter(campaign=member.campaign, accepted=True).select_related(
        "challenger", "challenged"
    )
    for each in agreed:
        if member.pk in (each.challenger.player_id, each.challenged.player_id):
            yield each, str(each), each.date, each.date, [], reverse("challenges", args=[slug])
