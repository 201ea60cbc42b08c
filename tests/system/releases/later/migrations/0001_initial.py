from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0001_initial")]
    operations = [
        migrations.CreateModel(
            "Banner",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("campaign", models.ForeignKey("leagues.Campaign", models.PROTECT, related_name="+")),
                ("words", models.TextField()),
                ("cloth", models.BinaryField()),
            ],
        )
    ]
