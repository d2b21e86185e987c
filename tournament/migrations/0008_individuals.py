from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournament", "0007_substitutes")]

    operations = [
        migrations.CreateModel(
            "Individual",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("unit", models.CharField(blank=True, max_length=100)),
                ("phone", models.CharField(blank=True, max_length=100)),
                ("seed", models.CharField(blank=True, max_length=100)),
                ("number", models.PositiveIntegerField(default=0)),
                ("event", models.ForeignKey("tournament.event", models.CASCADE, related_name="individuals")),
                ("team", models.ForeignKey("tournament.team", models.SET_NULL, null=True, related_name="individuals")),
            ],
        ),
        migrations.AddField(
            "signup",
            "individual",
            models.OneToOneField("tournament.individual", models.SET_NULL, null=True, related_name="sign_up"),
        ),
    ]
