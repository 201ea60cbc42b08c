from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from campaign.accounts.models import User
from campaign.leagues.campaigns import create_campaign, join_campaign
from campaign.leagues.models import Campaign, Member
from campaign.speed.prepared import prepared

pytestmark = pytest.mark.django_db


@pytest.fixture
def seats():
    olga = create_campaign(User.objects.create(username="olga"), name="First", setting="mordheim")
    return olga, join_campaign(olga.campaign, User.objects.create(username="pia"))


def test_a_query_is_built_once_and_reads_fresh_rows_each_time(seats):
    built = []

    @prepared
    def named(name):
        built.append(name)
        return User.objects.filter(username=name)

    assert [named("olga"), named("pia"), named("' OR 1=1 --")] == [[seats[0].user], [seats[1].user], []]
    User.objects.filter(username="pia").update(username="petra")
    assert [named("pia"), named("petra")] == [[], [seats[1].user]]
    assert len(built) == 1


def test_joined_rows_uuids_times_and_json_read_as_they_do_unprepared(seats, django_assert_num_queries):
    def seat(id, since):
        return Member.objects.filter(uuid=id, user__date_joined__gt=since).select_related("campaign__chain", "user")

    yesterday, pia = timezone.now() - timedelta(1), seats[1]
    with django_assert_num_queries(1):
        [found] = prepared(seat)(pia.uuid, yesterday)
        read = found.uuid, found.campaign.packs, found.user.date_joined, found.left, found.campaign.chain.pk
    assert read == (pia.uuid, pia.campaign.packs, pia.user.date_joined, False, pia.campaign_id)
    assert prepared(seat)(pia.uuid, yesterday + timedelta(2)) == []


def test_an_argument_may_be_used_twice_and_inside_a_subquery(seats):
    @prepared
    def sizes(user_id):
        own = Member.objects.filter(campaign=OuterRef("campaign"), user_id=user_id)
        others = Member.objects.filter(Exists(own)).exclude(user_id=user_id)
        return others.values_list("campaign__name").annotate(Count("pk"))

    assert sizes(seats[0].user_id) == [("First", 1)]
    assert sizes(0) == []


def test_none_and_booleans_choose_between_queries(seats):
    @prepared
    def names(name, newest_first):
        users = User.objects.order_by("-pk" if newest_first else "pk")
        return (users if name is None else users.filter(username=name)).values_list("username", flat=True)

    assert [names(None, False), names(None, True), names("pia", True)] == [["olga", "pia"], ["pia", "olga"], ["pia"]]


def test_each_thread_uses_its_own_connection(seats):
    campaigns = prepared(lambda name: Campaign.objects.filter(name=name))

    def elsewhere():
        try:
            return campaigns("First")
        finally:
            connection.close()

    assert len(campaigns("First")) == 1
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(elsewhere).result() == []  # this test's transaction is not committed
