from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_memberships")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="finals",
            field=models.JSONField(default=dict, help_text="The seeds of its play-offs, once they have begun."),
        ),
    ]
