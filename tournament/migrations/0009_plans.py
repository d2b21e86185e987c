import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0008_individuals"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="plan",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="event",
            name="rehearsal_of",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="rehearsals", to="tournament.event"
            ),
        ),
    ]
