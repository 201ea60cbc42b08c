from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("packs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="packversion",
            name="release",
            field=models.CharField(
                blank=True, default="", help_text="The one that shipped it, if known.", max_length=40
            ),
        ),
    ]
