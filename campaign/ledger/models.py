import json
from functools import cache
from typing import Any, ClassVar
from uuid import UUID, uuid4

from django.apps import apps
from django.db import models
from django.utils.functional import cached_property

from campaign.engine.changes import Record
from campaign.engine.story import Line

# The audience of an entry that no side may read, only someone who sees everything.
SEALED = UUID(int=0)
DICE = ("app_dice", "table_dice")


class Chain(models.Model):
    """The head of one campaign's ledger. Every writer locks this row first."""

    uuid = models.UUIDField(unique=True, default=uuid4)
    length = models.PositiveIntegerField(default=0)
    head = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return str(self.uuid)

    @property
    def head_in_fours(self) -> str:
        """As it is printed, to be typed in again."""
        return " ".join(self.head[place : place + 4] for place in range(0, len(self.head), 4))


class Arrival(models.Model):
    """Marks a chain that an import is still storing. Until this is gone, it is nobody's campaign."""

    chain = models.OneToOneField(Chain, models.CASCADE, primary_key=True)
    touched = models.DateTimeField(help_text="When its importer last wrote.")

    def __str__(self) -> str:
        return f"arrival of {self.chain}"


class Entry(models.Model):
    """One thing that happened. `hashing.py` says what the hash covers; triggers refuse any edit."""

    chain = models.ForeignKey(Chain, models.PROTECT, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    actor = models.UUIDField(null=True)
    action = models.PositiveIntegerField(help_text="The number of the first entry that the same operation wrote.")
    kind = models.CharField(max_length=40)
    audience = models.UUIDField(null=True, help_text="The one entrant that may read a secret entry.")
    app_dice = models.BooleanField(default=False, help_text="Whether the payload holds a roll by the app.")
    table_dice = models.BooleanField(default=False, help_text="Whether the payload holds table dice.")
    flagged = models.BooleanField(default=False, help_text="Whether the payload is flagged as an override.")
    payload = models.TextField()
    previous = models.CharField(max_length=64, blank=True)
    hash = models.CharField(max_length=64)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["chain", "number"], name="entry_number_unique")]
        # One for each filter of the log, so that a page reads only the entries that it shows.
        # The columns after the number let a second filter pass over an entry without fetching it.
        indexes = [
            models.Index(fields=["chain", "actor", "number", "kind", *DICE], name="entries_by_actor"),
            models.Index(fields=["chain", "kind", "number", *DICE], name="entries_by_kind"),
            models.Index(fields=["chain", "number"], condition=models.Q(app_dice=True), name="entries_with_app_dice"),
            models.Index(
                fields=["chain", "number"], condition=models.Q(table_dice=True), name="entries_with_table_dice"
            ),
            models.Index(fields=["chain", "number"], condition=models.Q(flagged=True), name="flagged_entries"),
            models.Index(
                fields=["chain", "audience"], condition=models.Q(audience__isnull=False), name="secret_entries"
            ),
        ]

    def __str__(self) -> str:
        return f"entry {self.number}"

    @cached_property
    def content(self) -> dict[str, Any]:
        content: dict[str, Any] = json.loads(self.payload)
        return content

    @property
    def sentence(self) -> str:
        return str(self.content["sentence"])

    @cached_property
    def lines(self) -> list[Line]:
        return [Line(**{"text": "", **line}) for line in self.content["lines"]]


class Mention(models.Model):
    """An index of the entries about a warband, warrior or battle."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="mentions")
    subject = models.UUIDField()

    class Meta:
        indexes = [models.Index(fields=["subject", "entry"])]

    def __str__(self) -> str:
        return str(self.subject)


class Cancellation(models.Model):
    """An index of the entries that a later one took back. It stops counting if that one is taken back too."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="cancellations")
    by = models.ForeignKey(Entry, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"cancellation of {self.entry}"


def _cancellations() -> models.QuerySet[Cancellation]:
    return Cancellation.objects.filter(entry=models.OuterRef("pk"), by__cancellations=None)


def cancelled_by() -> models.Subquery:
    """For annotating entries: the number of the entry that took each back, or None if it stands."""
    return models.Subquery(_cancellations().order_by("-pk").values("by__number")[:1])


# The same in SQL, for a query that calls its table `entry`.
CANCELLED_BY = """
    SELECT undo.number FROM ledger_cancellation AS link JOIN ledger_entry AS undo ON undo.id = link.by_id
    WHERE link.entry_id = entry.id AND NOT EXISTS (SELECT 1 FROM ledger_cancellation WHERE entry_id = undo.id)
    ORDER BY link.id DESC LIMIT 1
"""


def cancelled() -> models.Exists:
    """For filtering entries. PostgreSQL plans this well, where it takes `cancelled_by` to be rarely None."""
    return models.Exists(_cancellations())


class Receipt(models.Model):
    """Proof that a form was applied, so that sending it again changes nothing."""

    chain = models.ForeignKey(Chain, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    location = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chain", "key"], name="receipt_key_unique")]

    def __str__(self) -> str:
        return self.key


class Recorded(models.Model):
    """A row of game state. Only an operation writes it, and `verify` compares it with the ledger.

    `chain_field` leads to the chain's primary key. Fields in `unrecorded` stay out of the ledger.
    An undo works out the `derived` ones afresh. Every later entry about the row rests on a `founding` one.
    A `secret` row changes only in secret entries, and the log never looks up its name.
    """

    record_kind: ClassVar[str]
    chain_field: ClassVar[str] = "campaign_id"
    unrecorded: ClassVar[tuple[str, ...]] = ()
    derived: ClassVar[tuple[str, ...]] = ()
    founding: ClassVar[tuple[str, ...]] = ()
    secret: ClassVar[bool] = False

    uuid = models.UUIDField(default=uuid4)

    class Meta:
        abstract = True

    @classmethod
    def record_columns(cls) -> dict[str, str]:
        """Each recorded field and its lookup. A link to another row is recorded as that row's UUID."""
        return {
            field.name: f"{field.name}__uuid" if field.is_relation else field.name
            for field in cls._meta.concrete_fields
            if not field.primary_key and field.name not in ("uuid", "campaign", *cls.unrecorded)
        }

    @classmethod
    def records(cls, **where: Any) -> dict[str, Record]:
        """The stored rows as the ledger writes them, by UUID."""
        columns = cls.record_columns()
        rows = cls._default_manager.filter(**where).values_list("uuid", *columns.values())
        return {str(uuid): dict(zip(columns, map(plain, values), strict=True)) for uuid, *values in rows}

    @classmethod
    def record_defaults(cls) -> Record:
        """What a field holds in a row that was logged before a migration added that field."""
        columns = cls.record_columns()
        return {field.name: plain(field.get_default()) for field in cls._meta.concrete_fields if field.name in columns}


def recorded_models() -> list[type[Recorded]]:
    return [model for model in apps.get_models() if issubclass(model, Recorded) and not model._meta.proxy]


@cache
def secret_kinds() -> frozenset[str]:
    return frozenset(model.record_kind for model in recorded_models() if model.secret)


def plain(value: Any) -> Any:
    if isinstance(value, UUID):
        return str(value)
    return value.isoformat() if hasattr(value, "isoformat") else value
