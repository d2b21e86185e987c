import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0009_plans"),
    ]

    operations = [
        migrations.CreateModel(
            name="LineUp",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("boards", models.JSONField()),
                ("sealed", models.BooleanField(default=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="one_seat_per_team_per_round",
        ),
        migrations.AddField(
            model_name="seat",
            name="board",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="won_decider",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("round", "team", "board"), name="one_seat_per_team_per_board"),
        ),
        migrations.AddField(
            model_name="lineup",
            name="seat",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournament.seat"
            ),
        ),
    ]
