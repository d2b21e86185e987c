from django.db import migrations, models

import tournament.models.tokens


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0014_meets_in_archives"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="private_stamp",
            field=models.CharField(default=tournament.models.tokens.new_stamp, max_length=16),
        ),
        migrations.AddField(
            model_name="event",
            name="ranks_stamp",
            field=models.CharField(default=tournament.models.tokens.new_stamp, max_length=16),
        ),
        migrations.AddField(
            model_name="event",
            name="set_up_stamp",
            field=models.CharField(default=tournament.models.tokens.new_stamp, max_length=16),
        ),
    ]
