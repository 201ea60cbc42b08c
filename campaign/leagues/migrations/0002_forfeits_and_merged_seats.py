import json

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def find_merged_seats(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The entry in which a member took over a kept seat is about both seats, their own first."""
    database = schema_editor.connection.alias
    seats = apps.get_model("leagues", "Member").objects.using(database)
    joins = apps.get_model("ledger", "Entry").objects.using(database).filter(kind="join")
    for chain, payload in list(joins.values_list("chain", "payload")):
        if len(about := json.loads(payload)["about"]) == 2:
            seats.filter(campaign_id=chain, uuid=about[1], left=True, user=None).update(merged_into=about[0])


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
        ("ledger", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="merged_into",
            field=models.UUIDField(help_text="Of a kept seat whose player had another seat already.", null=True),
        ),
        migrations.AddField(
            model_name="pairing",
            name="forfeited",
            field=models.JSONField(default=list, help_text="The UUIDs of those who were paired too, and gave it up."),
        ),
        migrations.RunPython(find_merged_seats, migrations.RunPython.noop),
    ]
