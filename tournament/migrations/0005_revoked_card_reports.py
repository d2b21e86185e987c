from django.db import migrations, models

FATES = (
    "saved dismissed replaced objected waiting disputed conflict earlier_round table_gone event_finished switched_off "
    "card_revoked"
)
CHOICES = [(fate, fate.replace("_", " ").title()) for fate in FATES.split()]


class Migration(migrations.Migration):
    dependencies = [("tournament", "0004_stage_layouts")]

    operations = [migrations.AlterField("report", "fate", models.CharField(choices=CHOICES, max_length=20))]
