from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("packs", "0002_packversion_amends_packversion_note_and_more"),
    ]

    operations = [
        migrations.AddField(
            model_name="packversion",
            name="beneath",
            field=models.JSONField(default=dict, help_text="By setting, the digests of the packs that it was laid on."),
        ),
    ]
