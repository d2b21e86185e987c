"""Counts how often each account's password has changed."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0005_revoked_card_reports"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="password_changes",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
    ]
