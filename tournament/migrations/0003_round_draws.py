from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournament", "0002_stage_entries")]

    operations = [
        migrations.AddField("event", "seeded_lots", models.PositiveIntegerField(default=0)),
        migrations.AddField("round", "pairing", models.CharField(default="adjacent", max_length=20)),
        migrations.AddField("round", "seed", models.CharField(blank=True, max_length=100)),
        migrations.AddField("round", "bands", models.JSONField(default=list)),
    ]
