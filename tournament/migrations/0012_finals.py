from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournament", "0011_meets")]

    operations = [migrations.AddField(model_name="table", name="is_final", field=models.BooleanField(default=False))]
