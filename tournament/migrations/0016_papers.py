from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0015_stamps_for_cards_and_ranks"),
    ]

    operations = [
        migrations.AddField(model_name="wording", name="unit_certificate", field=models.JSONField(null=True)),
        migrations.AddField(model_name="wording", name="timetable", field=models.TextField(blank=True, default="")),
        migrations.AddField(model_name="wording", name="officials", field=models.TextField(blank=True, default="")),
    ]
