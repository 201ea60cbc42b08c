"""Two small warbands in an Empire in Flames campaign, played through the pages."""

import json
import secrets

import pytest
from django.urls import reverse

from campaign.leagues.acting import acting
from campaign.leagues.models import Side
from campaign.ledger.verifying import verify_chain
from exploration.models import Sequence
from rosters.rules import ranks
from rosters.store import OpenRoster, find_warband, load_sheet, new_warband
from tests.factories import MemberFactory, OrganiserFactory, UserFactory
from tests.support.club import browser_of

HALBERDS = [("Kurt", "mercenary-captain", 1), ("Mara", "champion", 1), ("Spears", "warrior", 3)]
CULT = [("Vex", "magister", 1), ("Nail", "mutant", 1), ("Hoods", "brethren", 2)]


class Player:
    def __init__(self, night, username, name, type_id, fighters):
        self.campaign = night.campaign
        self.member = MemberFactory(campaign=night.campaign, user__username=username)
        self.browser = browser_of(self.member.user)
        with acting(self.member) as operation:
            opened = new_warband(operation, self.member, name, type_id)
            opened.sheet.roster.status, opened.sheet.roster.purse["gold"] = "active", 100
            for warrior, kind, count in fighters:
                enlisted = ranks.enlist(opened.sheet, kind, opened.sheet.fighter_type(kind), warrior, count)
                enlisted.advances = enlisted.advances + opened.sheet.advances_due(enlisted)
                enlisted.spells = ["chaos-rituals-1"] * opened.sheet.spells_due(enlisted)
            opened.save()
            operation.ledger.log("muster", f"{name} muster")
        self.warband = opened.warband

    @property
    def sheet(self):
        return load_sheet(self.campaign, find_warband(self.campaign, self.warband.uuid))

    def __getitem__(self, name):
        return next(warrior for warrior in self.sheet.roster.warriors if warrior.name == name)

    def change(self, edit):
        with acting(self.member) as operation:
            opened = OpenRoster(operation, self.warband.uuid)
            edit(opened.sheet)
            opened.save()
            operation.ledger.log("test", "A correction")

    def url(self, name, id):
        return reverse(name, args=[self.campaign.slug, id])

    def post(self, url, fields=(), **more):
        return self.browser.post(url, {"key": secrets.token_hex(4), **dict(fields), **more}, follow=True)

    def meet(self, *rivals, **guest):
        opponents = [rival.warband.uuid for rival in rivals]
        return self.post(self.url("new-battle", self.warband.uuid), opponents=opponents, **guest)

    @property
    def side(self):
        return Side.objects.filter(entrant=self.warband.entrant).latest("pk")

    def finish(self, result=None, marks=()):
        """Send the side's form as it stands now, with these marks added."""
        url = self.url("side", self.side.uuid)
        shown = self.browser.get(url).context["shown"]
        result = {f"result:{self.side.uuid}": result} if result else {}
        return self.post(url, json.loads(shown) | result | dict(marks), shown=shown)

    @property
    def sequence(self):
        return Sequence.objects.filter(campaign=self.campaign, warband=self.warband).latest("pk")

    def page(self, sequence=None):
        return self.browser.get((sequence or self.sequence).get_absolute_url())

    def form(self, sequence=None):
        """The hidden fields of the question on the page."""
        page = self.page(sequence).context
        progress = page["progress"]
        asked = {"position": page["sequence"].position, "question": progress.question.key}
        return asked | {"roll": [roll.key for roll in progress.rolls], "key": secrets.token_hex(4)}

    def send(self, fields, sequence=None):
        return self.post((sequence or self.sequence).get_absolute_url(), fields)

    def tap(self, *rolls, sequence=None):
        faces = {f"face-{r}-{d}": face for r, roll in enumerate(rolls) for d, face in enumerate(roll)}
        return self.send(self.form(sequence) | faces | {"dice": "table"}, sequence)

    def pick(self, label, sequence=None, **more):
        options = self.page(sequence).context["progress"].question.options
        [key] = [option.key for option in options if option.label == label]
        return self.send(self.form(sequence) | {"pick": key} | more, sequence)


class Night:
    def __init__(self, dice="either", setting="empire-in-flames", ann=("reikland", HALBERDS), bob=("possessed", CULT)):
        user = UserFactory(username="olga")
        self.organiser = OrganiserFactory(user=user, name="Ostermark", setting=setting, dice=dice)
        self.campaign = self.organiser.campaign
        self.ann = Player(self, "ann", "The Halberds", *ann)
        self.bob = Player(self, "bob", "The Cult", *bob)

    def entries(self):
        return list(self.campaign.chain.entries.order_by("number"))

    def verifies(self):
        self.campaign.chain.refresh_from_db()
        return verify_chain(self.campaign.chain) is None


def down(warrior, model=1, by=None):
    return {f"down:{warrior.id}:{model}": "1"} | ({f"by:{warrior.id}:{model}": by.id} if by else {})


def told(response):
    return " ".join(map(str, response.context["messages"]))


@pytest.fixture
def night(db):
    return Night()


def rolls_in(night):
    return [(line.faces, line.source) for entry in night.entries() for line in entry.lines if line.kind == "roll"]


def fought(night, casualties=()):
    ann = night.ann
    ann.meet(night.bob)
    ann.finish("won", {mark: value for name in casualties for mark, value in down(ann[name]).items()})
    return ann


def captured(night):
    ann = fought(night, ["Mara"])
    post_battle = ann.sequence
    ann.tap([6, 1])
    ann.tap([1, 2], sequence=post_battle)
    ann.pick("Keep it all", post_battle)
    post_battle.refresh_from_db()
    assert post_battle.finished
    return Sequence.objects.get(kind="errand")


def keep_all(player):
    return next(each.label for each in player.page().context["progress"].question.options if "Keep" in each.label)
