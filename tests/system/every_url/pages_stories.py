"""News, stories, challenges, trades and the city map."""

from datetime import timedelta
from io import BytesIO
from random import Random

from django.utils import timezone

from campaign.leagues.acting import acting
from campaign.leagues.models import Challenge
from campaign.leagues.operations.campaigns import set_public
from campaign.leagues.season.operations.challenges import challenge
from campaign.news.calendar import feed_path
from campaign.stories import operations as stories
from campaign.stories.developing import develop
from exploration.sequences.trading import offer_barter
from exploration.simulation.players import RandomPlayer
from tests.support.city import switch_on
from tests.support.photos import photo
from tests.system.every_url.expectations import ANYONE, MEMBERS, NOBODY, ORGANISER, OWNER, Page


def add_photo(member, side):
    with acting(member) as operation:
        stories.write_up(operation, side, "We held the barn.")
        subject = stories.subject_of(operation.campaign, side.uuid)
        return stories.add_picture(operation, subject, develop(BytesIO(photo()), portrait=False), "The barn")


def pages(c):
    city, day = c.another("mordheim"), timezone.localdate() + timedelta(7)
    switch_on(city.organiser, "city-map", "trades")
    own, foe, third = players = [RandomPlayer(seat, Random(1)) for seat in (city.owner, city.opponent, city.opponent)]
    for player in players:
        player.member.campaign.refresh_from_db()
        player.found("reikland")
    with acting(city.opponent) as operation:
        set_public(operation, True)
        stories.set_public(operation, True)
        challenge(operation, third.warband.entrant, own.warband.entrant, day)
    with acting(city.owner) as operation:
        offer = offer_barter(operation, own.warband, foe.warband, [], [], {"gold": 1})
    side, picture = own.meet([foe]), add_photo(c.owner, c.side)
    sent = {"challenger": own.warband.uuid, "challenged": foe.warband.uuid, "date": day}
    answered, key = (
        Challenge.objects.get(campaign=city.campaign),
        feed_path(c.owner).split("/")[-1].removesuffix(".ics"),
    )
    return {
        "city": Page(MEMBERS, slug=city.slug),
        "district": Page(NOBODY, OWNER, [side.uuid], [{"district": "west-gate", "confirms": ""}], slug=city.slug),
        "trades": Page(OWNER, OWNER, [own.warband.uuid], slug=city.slug),
        "withdraw-trade": Page(NOBODY, OWNER, [offer.uuid], slug=city.slug),
        "challenges": Page(MEMBERS, OWNER, forms=[sent], slug=city.slug),
        "answer-challenge": Page(NOBODY, OWNER, [answered.uuid], [{"answer": "accept"}], slug=city.slug),
        "chat": Page(ORGANISER, ORGANISER),
        "news": Page(MEMBERS, MEMBERS),
        "calendar": Page(ANYONE, about=[key]),
        "chronicle": Page(MEMBERS),
        "entrant-chronicle": Page(MEMBERS, about=[c.side.entrant.uuid]),
        "public-chronicle": Page(ANYONE, slug=city.slug),
        "publish-chronicle": Page(NOBODY, ORGANISER, forms=[{"public": "yes"}]),
        "story": Page(MEMBERS, OWNER, [c.battle.uuid], sends={"side": c.side.uuid}),
        "pictures": Page(MEMBERS),
        "new-picture": Page(OWNER, OWNER, query={"of": c.side.uuid}),
        "picture": Page(MEMBERS, about=[picture.uuid]),
        "delete-picture": Page(NOBODY, OWNER, [picture.uuid]),
    }
