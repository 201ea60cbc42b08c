"""Test data. Game state can only come about through a logged operation, so each factory calls the real one."""

import factory
from factory.django import DjangoModelFactory, Password

from campaign.accounts.models import User
from campaign.leagues.acting import acting
from campaign.leagues.models import Campaign, Entrant, Member
from campaign.leagues.operations.campaigns import create_campaign, join_campaign
from rosters import operations
from rosters.models import Warband


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user{}".format)
    password = Password(None)


class AdminFactory(UserFactory):
    is_staff = is_superuser = True


class OrganiserFactory(factory.Factory):
    """The first member of a new campaign. `name`, `setting` and the rest are the campaign's."""

    class Meta:
        model = Member

    user = factory.SubFactory(UserFactory)
    name = "Ostermark"
    setting = "mordheim"

    @classmethod
    def _create(cls, model_class, user, **campaign):
        return create_campaign(user, **campaign)


class CampaignFactory(OrganiserFactory):
    class Meta:
        model = Campaign

    @classmethod
    def _create(cls, model_class, user, **campaign):
        return create_campaign(user, **campaign).campaign


class MemberFactory(factory.Factory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    role = "player"

    @classmethod
    def _create(cls, model_class, campaign, user, role):
        return join_campaign(campaign, user, role)


class EntrantFactory(factory.Factory):
    """With no roster behind it, for tests of the league alone."""

    class Meta:
        model = Entrant

    player = factory.SubFactory(MemberFactory)
    name = factory.Sequence("Entrant {}".format)
    kind = "warband"
    rating = 100
    status = "active"

    @classmethod
    def _create(cls, model_class, player, **fields):
        entrant = Entrant(campaign=player.campaign, player=player, **fields)
        with acting(player) as operation:
            operation.ledger.save(entrant)
            operation.ledger.log("test", f"{entrant} is saved", about=[entrant.uuid])
        return entrant


class WarbandFactory(factory.Factory):
    """A draft. With no `name`, the pack suggests one."""

    class Meta:
        model = Warband

    player = factory.SubFactory(MemberFactory)
    type_id = "reikland"
    name = ""

    @classmethod
    def _create(cls, model_class, player, **founding):
        with acting(player) as operation:
            return operations.found_warband(operation, **founding)
