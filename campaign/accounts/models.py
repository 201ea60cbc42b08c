import re
from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower


class UserManager(auth.UserManager["User"]):
    def named(self, username: str | None) -> models.QuerySet["User"]:
        """Capitals do not tell names apart: phones add them unasked."""
        username = username or ""
        if username.isascii():
            return self.alias(folded=Lower("username")).filter(folded=Lower(models.Value(username)))
        return self.filter(username__iregex=f"^{re.escape(username)}$")  # SQLite's LOWER knows only A to Z

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username).get()


class User(auth.AbstractUser):
    """Someone who can sign in. What they may do in a campaign is a matter for its `Member` row.

    An admin of the whole site is a superuser.
    """

    reset_sent = models.DateTimeField(null=True, help_text="When a password link was last e-mailed.")

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case")]


class FirstAdminLink(models.Model):
    """The link that `serve` last printed. There is one row at most, and using the link deletes it."""

    token_hash = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "The link that makes the first admin"


class Site(models.Model):
    """What the site admin has chosen. There is one row at most."""

    open_sign_up = models.BooleanField(default=False, help_text="Whether an account can be made without an invite.")
    most_campaigns = models.PositiveIntegerField(default=100)
    most_warbands = models.PositiveIntegerField(default=300)
    most_drafts = models.PositiveIntegerField(default=30)

    def __str__(self) -> str:
        return "The site's settings"


class Usage(models.Model):
    """How much of an allowance someone has spent. The key is a hash, so that no address is kept."""

    key = models.CharField(max_length=64, unique=True)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.until}"
