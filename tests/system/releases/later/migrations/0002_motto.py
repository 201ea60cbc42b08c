from django.db import migrations
from django.db.models.functions import Upper


def shout(apps, schema_editor):
    apps.get_model("later", "Banner").objects.update(motto=Upper("motto"))


class Migration(migrations.Migration):
    dependencies = [("later", "0001_initial")]
    operations = [migrations.RenameField("Banner", "words", "motto"), migrations.RunPython(shout)]
