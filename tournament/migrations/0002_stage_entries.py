"""Gives every stage its entries, every seat in a bracket its slot and every ruling its foreign keys."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from tournament.core import version_1


def upgrade_events(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("tournament", model).objects.using(schema_editor.connection.alias)

    def add(model: str, links: str, **values: Any) -> Any:
        return rows(model).model(**{f"{key}_id" if key in links.split() else key: one for key, one in values.items()})

    for event in rows("Event").values("id", "rules"):
        of_event = {"event": event["id"]}
        of_rounds = {"round__event": event["id"]}
        actions = ["record_result", "correct_result", "void_result", "make_ruling", "revoke_ruling"]
        old = {
            "teams": list(rows("Team").filter(**of_event).order_by("id").values("id", "number", "group", "status")),
            "stages": list(rows("Stage").filter(**of_event).order_by("number").values()),
            "rounds": list(rows("Round").filter(**of_event).values("id", "stage", "number", "published_at", "ranking")),
            "tables": list(rows("Table").filter(**of_rounds).values("id", "number")),
            "seats": list(rows("Seat").filter(**of_rounds).values("id", "round", "team", "table", "position")),
            "rulings": [
                {**row, "stage": row["stage_number"], "round": row["round_number"]}
                for row in rows("Ruling").filter(**of_event).values()
            ],
            "log": list(rows("LogEntry").filter(**of_event, action__in=actions).order_by("id").values()),
        }
        rows("StageEntry").bulk_create(add("StageEntry", "stage team", **row) for row in version_1.stage_entries(old))
        slots = version_1.bracket_slots(event["rules"], old)
        rows("Seat").bulk_update([add("Seat", "", id=seat, slot=slot) for seat, slot in slots.items()], ["slot"], 200)
        for ruling, others in version_1.linked_rulings(old):
            changed = {key: ruling[key] for key in ("team", "stage", "round", "values")}
            rows("Ruling").filter(pk=ruling["id"]).update(**changed)
            rows("OrderedTeam").bulk_create(
                add("OrderedTeam", "ruling team", ruling=ruling["id"], team=team, position=position)
                for position, team in enumerate(others, start=1)
            )
        for entry in old["log"]:
            if entry["action"].endswith("_ruling"):
                in_points = {key: version_1.logged_in_points(entry[key]) for key in ("before", "after")}
                rows("LogEntry").filter(pk=entry["id"]).update(**in_points)
    rows("Ruling").filter(team=None).delete()
    rows("Round").update(basis="")
    rows("Event").exclude(finished_at=None).update(keeps_old_ranking=True)
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints()


def link(to: str, on_delete: Any, related_name: str, *, null: bool = False) -> Any:
    return models.ForeignKey(null=null, on_delete=on_delete, related_name=related_name, to=f"tournament.{to}")


CASCADE, RESTRICT = django.db.models.deletion.CASCADE, django.db.models.deletion.RESTRICT


class Migration(migrations.Migration):
    dependencies = [("tournament", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="StageEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("group", models.CharField(blank=True, max_length=100)),
                ("seed", models.PositiveIntegerField(null=True)),
                ("rank", models.PositiveIntegerField(null=True)),
                ("rank_in_group", models.PositiveIntegerField(null=True)),
                ("ranked_as_disqualified", models.BooleanField(default=False)),
                ("replaces", link("team", RESTRICT, "+", null=True)),
                ("stage", link("stage", CASCADE, "entries")),
                ("team", link("team", CASCADE, "stage_entries")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("stage", "team"), name="one_entry_per_team_per_stage"),
                    models.UniqueConstraint(fields=("stage", "seed"), name="one_team_per_seed"),
                ]
            },
        ),
        migrations.CreateModel(
            name="OrderedTeam",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("ruling", link("ruling", CASCADE, "ordered_teams")),
                ("team", link("team", CASCADE, "+")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("ruling", "team"), name="one_place_per_team_per_order")]
            },
        ),
        migrations.AddField("event", "keeps_old_ranking", models.BooleanField(default=False)),
        migrations.AddField("seat", "slot", models.PositiveIntegerField(null=True)),
        migrations.AlterField("round", "basis", models.CharField(blank=True, max_length=64)),
        migrations.RenameField("ruling", "stage", "stage_number"),
        migrations.RenameField("ruling", "round", "round_number"),
        migrations.AddField("ruling", "team", link("team", CASCADE, "rulings", null=True)),
        migrations.AddField("ruling", "stage", link("stage", RESTRICT, "rulings", null=True)),
        migrations.AddField("ruling", "round", link("round", RESTRICT, "rulings", null=True)),
        migrations.RunPython(upgrade_events),
        migrations.AlterField("ruling", "team", link("team", CASCADE, "rulings")),
        migrations.AlterField("ruling", "stage", link("stage", RESTRICT, "rulings")),
        migrations.RemoveField("ruling", "teams"),
        migrations.RemoveField("ruling", "stage_number"),
        migrations.RemoveField("ruling", "round_number"),
        migrations.RemoveField("stage", "entrants"),
        migrations.RemoveField("stage", "ranking"),
        migrations.RemoveField("team", "group"),
    ]
