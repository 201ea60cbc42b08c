from django.db import models


class OwnVersions(models.Manager["PackVersion"]):
    def get_queryset(self) -> models.QuerySet["PackVersion"]:
        return super().get_queryset().filter(guest=False)


class PackVersion(models.Model):
    """One published version of one pack. It never changes; campaigns and entries refer to it by `digest`."""

    slug = models.SlugField(max_length=80)
    number = models.PositiveIntegerField()
    digest = models.CharField(max_length=64, db_index=True)
    name = models.CharField(max_length=120)
    summary = models.CharField(max_length=300, blank=True)
    extends = models.SlugField(max_length=80, blank=True)
    amends = models.SlugField(max_length=80, blank=True, help_text="The pack that these are edits to.")
    owner = models.UUIDField(null=True, help_text="For house rules, the chain of their campaign.")
    shipped = models.BooleanField(default=False)
    release = models.CharField(max_length=40, blank=True, default="", help_text="The one that shipped it, if known.")
    guest = models.BooleanField(default=False, help_text="Whether it only came with an imported campaign.")
    note = models.CharField(max_length=300, blank=True, help_text="What its publisher says has changed.")
    beneath = models.JSONField(default=dict, help_text="By setting, the digests of the packs that it was laid on.")
    files = models.JSONField(help_text="The YAML as it was written, by file name.")
    parsed = models.TextField(help_text="The same as JSON text, which loads faster and keeps its order.")
    published = models.DateTimeField(auto_now_add=True)

    # A guest's slug and number are another site's, so it is only ever looked up by digest, in `stored`.
    stored = models.Manager["PackVersion"]()
    objects = OwnVersions()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["slug", "number"], condition=models.Q(guest=False), name="pack_version_unique"
            )
        ]

    def __str__(self) -> str:
        return f"{self.name}, version {self.number}"

    @property
    def stacks(self) -> dict[str, list[str]]:
        """The rules as they stood with it, when it was published."""
        return {setting: [*below, self.digest] for setting, below in self.beneath.items()}
