import secrets
from collections.abc import Sequence
from typing import ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaign.engine.packs.schema import Pack
from campaign.games import Game, game_of
from campaign.ledger.models import Chain, Recorded
from campaign.packs.store import rules_for

Row = TypeVar("Row", bound=models.Model)


class Campaign(Recorded):
    class Dice(models.TextChoices):
        EITHER = "either", "Players choose"
        APP = "app", "The app rolls"
        TABLE = "table", "Table dice, tapped in"

    record_kind = "campaign"
    chain_field = "chain_id"
    unrecorded = ("slug",)

    chain = models.OneToOneField(Chain, models.PROTECT, primary_key=True)
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=80)
    packs = models.JSONField(help_text="For each setting of the game, the digests of its packs, base first.")
    setting = models.SlugField(max_length=80, help_text="The setting of the current round.")
    round = models.PositiveSmallIntegerField(default=1)
    dice = models.CharField(max_length=10, choices=Dice, default=Dice.EITHER)
    time_zone = models.CharField(max_length=60, default="UTC")
    public = models.BooleanField(default=False, help_text="Whether anyone may see its read-only page.")
    public_chronicle = models.BooleanField(default=False, help_text="Whether that page has the stories and photos.")
    closed = models.BooleanField(default=False, help_text="Whether the season has ended with a winner.")
    closing_ratings = models.JSONField(default=dict, help_text="By entrant, so later trading cannot change the winner.")
    archived = models.BooleanField(default=False)
    witnesses = models.BooleanField(default=False, help_text="Whether table dice must be witnessed.")
    witnesses_from = models.PositiveIntegerField(default=0, help_text="The entry that last switched that rule.")
    house_rules = models.TextField(blank=True)
    scoring = models.JSONField(default=dict, help_text="What differs from the usual points and tie-breaks.")
    finals = models.JSONField(default=dict, help_text="The seeds of its play-offs, once they have begun.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.slug])

    @property
    def stack(self) -> tuple[str, ...]:
        """The packs in force now."""
        return tuple(self.packs[self.setting])

    @property
    def rules(self) -> Pack:
        return rules_for(self.stack)

    @property
    def game(self) -> Game:
        return game_of(self.rules)


class InCampaignManager(models.Manager[Row]):
    def of(self, campaign: Campaign) -> list[Row]:
        """All of a campaign's rows, oldest first. In SQL, as `filter` would double the time that this takes."""
        return list(
            self.raw(f"SELECT * FROM {self.model._meta.db_table} WHERE campaign_id = %s ORDER BY id", [campaign.pk])
        )


class InCampaign(Recorded):
    """A row of one campaign. Its UUID is unique there, so that a campaign can be copied with its ledger."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)

    objects: ClassVar[InCampaignManager[Self]] = InCampaignManager()

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="%(app_label)s_%(class)s_uuid")]


class Member(InCampaign):
    """A person in one campaign. Entries name the member and not the account, so they outlive it.

    One who has no account yet is `kept`, which the pages call a kept seat.
    """

    class Role(models.TextChoices):
        ORGANISER = "organiser"
        PLAYER = "player"
        SPECTATOR = "spectator"

    record_kind = "member"
    unrecorded = ("user", "name", "merged_into")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    name = models.CharField(max_length=60, blank=True, help_text="Of someone who has no account yet.")
    left = models.BooleanField(default=False)
    merged_into = models.UUIDField(null=True, help_text="Of a kept seat whose player had another seat already.")

    class Meta(InCampaign.Meta):
        constraints = [
            *InCampaign.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
        ]

    def __str__(self) -> str:
        members = Member.objects.select_related("user")
        if self.merged_into and (held := members.filter(campaign_id=self.campaign_id, uuid=self.merged_into).first()):
            return held.own_name
        return self.own_name

    @property
    def own_name(self) -> str:
        name = self.user.username if self.user else self.name
        return name if name and not self.left else "a former member"

    @property
    def organises(self) -> bool:
        return self.role == self.Role.ORGANISER and not self.left

    @property
    def spectates(self) -> bool:
        return self.role == self.Role.SPECTATOR

    @property
    def kept(self) -> bool:
        """Whether the organisers keep this seat for someone who has no account."""
        return self.user_id is None and not self.left

    @property
    def may_play(self) -> bool:
        return not (self.left or self.spectates or self.campaign.archived)

    def answers_for(self, entrant: "Entrant") -> bool:
        theirs = entrant.campaign_id == self.campaign_id and (self.organises or entrant.player_id == self.pk)
        return theirs and not (self.left or self.spectates)

    def controls(self, entrant: "Entrant") -> bool:
        return self.answers_for(entrant) and self.may_play


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Invite(models.Model):
    """A link that lets its holder join. It is a secret and no part of the game, so it stays out of the ledger."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    role = models.CharField(max_length=10, choices=Member.Role, default=Member.Role.PLAYER)
    seat = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+", help_text="A seat to take over.")
    created = models.DateTimeField(auto_now_add=True)
    revoked = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"invite to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class Entrant(InCampaign):
    """Whatever plays in the league. `kind` is the name of the URL of its own page."""

    record_kind = "entrant"
    derived = ("rating",)

    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=60)
    description = models.CharField(max_length=120, blank=True)
    player = models.ForeignKey(Member, models.PROTECT, related_name="entrants")
    rating = models.IntegerField(default=0)

    class Status(models.TextChoices):
        DRAFT = "draft"
        ACTIVE = "active"
        RETIRED = "retired"

    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    dropped_out = models.BooleanField(default=False, help_text="Whether it is left out of new pairings.")

    def __str__(self) -> str:
        return self.name

    @property
    def gone(self) -> bool:
        """Whether it is out of the pairings: retired, dropped out, or without a player."""
        return self.status == self.Status.RETIRED or self.dropped_out or self.player.left

    def url_in(self, campaign: Campaign) -> str:
        """Its page. Lists pass the campaign that they hold already, which saves a query a row."""
        return reverse(self.kind, args=[campaign.slug, self.uuid])


class Round(InCampaign):
    record_kind = "round"
    PLAY_OFF = "play-off"  # the method of one that the bracket pairs

    number = models.PositiveSmallIntegerField()
    setting = models.SlugField(max_length=80)
    starts = models.DateField(null=True)
    ends = models.DateField(null=True)
    scenario = models.CharField(max_length=80, blank=True)
    notes = models.TextField(blank=True)
    awards = models.JSONField(default=dict, help_text="The scenario's awards, where they differ from the pack's.")
    method = models.CharField(max_length=12, blank=True, help_text="How it was paired.")

    class Meta(InCampaign.Meta):
        constraints = [
            *InCampaign.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "number"], name="round_number"),
        ]

    def __str__(self) -> str:
        return f"round {self.number}"

    @property
    def play_off(self) -> bool:
        return self.method == self.PLAY_OFF


class Pairing(InCampaign):
    """A game to be played, or with one entrant a bye. A battle of that round between the same entrants is its game."""

    record_kind = "pairing"

    round = models.ForeignKey(Round, models.PROTECT, related_name="pairings")
    entrants = models.JSONField(help_text="Their UUIDs.")
    forfeited = models.JSONField(default=list, help_text="The UUIDs of those who were paired too, and gave it up.")

    def __str__(self) -> str:
        return f"pairing in {self.round}"


class Challenge(InCampaign):
    """A game that one entrant has proposed to another. It lapses once they have met."""

    record_kind = "challenge"

    challenger = models.ForeignKey(Entrant, models.PROTECT, related_name="+")
    challenged = models.ForeignKey(Entrant, models.PROTECT, related_name="+")
    date = models.DateField()
    made = models.DateTimeField()
    accepted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.challenger} v {self.challenged}"


class Award(InCampaign):
    """League points given or taken by hand."""

    record_kind = "award"

    entrant = models.ForeignKey(Entrant, models.PROTECT, related_name="awards")
    round = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    reason = models.CharField(max_length=200)
    rounds_missed = models.PositiveSmallIntegerField(default=0, help_text="How many a catch-up grant makes up for.")

    def __str__(self) -> str:
        return self.reason


class Witness(InCampaign):
    """A member's word that they saw the table dice of an entry fall."""

    record_kind = "witness"

    entry = models.PositiveIntegerField(help_text="Its number.")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")

    class Meta(InCampaign.Meta):
        verbose_name_plural = "witnesses"
        constraints = [
            *InCampaign.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "entry"], name="one_witness_an_entry"),
        ]

    def __str__(self) -> str:
        return f"witness of entry {self.entry}"


class Battle(InCampaign):
    record_kind = "battle"
    founding = ("reported",)

    round = models.PositiveSmallIntegerField()
    setting = models.SlugField(max_length=80)
    scenario = models.CharField(max_length=80, blank=True)
    place = models.CharField(max_length=80, blank=True, help_text="Its id on the game's map, if the game has one.")
    started = models.DateTimeField()
    reported = models.DateTimeField(null=True, help_text="Empty while the game is still on the table.")

    def __str__(self) -> str:
        return self.scenario or f"battle in round {self.round}"


class Side(InCampaign):
    """One side of a battle: an entrant, or a guest from outside the league."""

    class Result(models.TextChoices):
        WON = "won"
        DREW = "drew"
        LOST = "lost"

    record_kind = "side"

    battle = models.ForeignKey(Battle, models.PROTECT, related_name="sides")
    entrant = models.ForeignKey(Entrant, models.PROTECT, null=True, related_name="sides")
    name = models.CharField(max_length=60)
    rating = models.IntegerField(help_text="As it stood before the battle.")
    result = models.CharField(max_length=4, choices=Result, blank=True)
    alliance = models.PositiveSmallIntegerField(default=0, help_text="Sides with the same number, above 0, are allies.")
    confirmed = models.BooleanField(default=False)
    dispute = models.CharField(max_length=300, blank=True, help_text="What its player says is wrong with the report.")

    class Meta(InCampaign.Meta):
        constraints = [
            *InCampaign.Meta.constraints,
            models.UniqueConstraint(fields=["battle", "entrant"], name="one_side_each"),
        ]

    def __str__(self) -> str:
        return self.name

    def enemies_among(self, sides: Sequence["Side"]) -> list["Side"]:
        return [side for side in sides if side != self and not (self.alliance and side.alliance == self.alliance)]
