from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0012_finals"),
    ]

    operations = [
        migrations.AddField(
            model_name="team",
            name="leader",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
        migrations.AddField(
            model_name="team",
            name="leader_phone",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
    ]
