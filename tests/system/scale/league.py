from django.test import Client
from django.urls import reverse

from campaign.leagues.models import Campaign
from exploration.simulation.large import grow
from exploration.simulation.season import RandomSeason


class LongSeason:
    """Two warbands that have fought once."""

    def __init__(self):
        self.season = RandomSeason("mordheim", 1, ["reikland"])
        list(self.season.rounds(1))
        self.organiser, self.first = self.season.organiser, next(iter(self.season.types)).warband.entrant
        self.browser = Client()
        self.browser.force_login(self.organiser.user)

    @property
    def campaign(self):
        return Campaign.objects.select_related("chain").get(pk=self.organiser.campaign_id)

    def grow(self, warbands=6, rounds=3, entries=400, **more):
        grow(self.campaign, warbands=warbands, rounds=rounds, entries=entries, **more)

    def get(self, name, *args, **query):
        page = self.browser.get(reverse(name, args=[self.organiser.campaign.slug, *args]), query)
        assert page.status_code == 200
        return page
