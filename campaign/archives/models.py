from django.db import models


class LatestBackup(models.Model):
    """Tells servers that share a PostgreSQL database, and no folder, of each other's work. There is one row at most."""

    made = models.DateTimeField()
    place = models.TextField(help_text="The folder that holds it, and that folder's computer.")

    def __str__(self) -> str:
        return f"The backup in {self.place}"
