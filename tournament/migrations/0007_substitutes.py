"""Keeps a player whose place a substitute takes, with the seats that they took."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0006_password_changes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Appearance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="player",
            name="one_player_per_position",
        ),
        migrations.AddField(
            model_name="player",
            name="left_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("left_at", None)), fields=("team", "position"), name="one_player_per_position"
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="appearances", to="tournament.player"
            ),
        ),
        migrations.AddField(
            model_name="appearance",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="appearances", to="tournament.seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="appearance",
            constraint=models.UniqueConstraint(fields=("seat", "position"), name="one_appearance_per_position"),
        ),
    ]
