"""The sample contest, played through the same services as a real one."""

import json
import random
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from tournament.models import Event, Invitation, User
from tournament.queries.store import snapshot_of
from tournament.services import draw, events, organizers, results, rounds, teams
from tournament.services.changes import Actor
from tournament.services.entries import Entry, Person

SLUG = "touyou-demo"
# With a space, so that no real account can have this name.
ACTOR = Actor("示例 Demo")


def open_demo() -> tuple[Event, Invitation]:
    """The sample contest, added if it is not there yet, and a way into its console."""
    event = Event.objects.filter(slug=SLUG).first() or _add_demo()
    return event, organizers.invite(event, ACTOR, "serve --demo")


@transaction.atomic
def _add_demo() -> Event:
    sample = json.loads((settings.ASSETS_DIR / "fixtures/demo.json").read_text(encoding="utf-8"))
    details = events.Details(sample["name"], timezone.localdate(), sample["venue"], sample["host"])
    # An event is made by someone, but this one must leave no account behind.
    stand_in = User.objects.create_user(ACTOR.name)
    event = events.create_event(stand_in, SLUG, details, sample["preset"])
    stand_in.delete()

    entries = [Entry([Person(name) for name in team["players"]], team["unit"]) for team in sample["teams"]]
    teams.enter_teams(event, ACTOR, entries)
    draw.draw_lots(event, ACTOR, sample["seed"])
    chance = random.Random(sample["seed"])
    for number, tables_in in enumerate(sample["tables_in"], start=1):
        rounds.pair_round(event, ACTOR)
        rounds.publish_round(event, ACTOR, number)
        tables = chance.sample(snapshot_of(SLUG).round(number).tables, tables_in)
        slips = [results.Submission(table.number, 0, _slip(table.teams, sample, chance)) for table in tables]
        results.record_results(event, ACTOR, number, slips)
    return event


def _slip(seated: tuple[int, ...], sample: dict[str, Any], chance: random.Random) -> dict[str, Any]:
    marks = chance.sample(chance.choice(sample["slips"]), len(seated))
    return {"levels": dict(zip(map(str, seated), marks, strict=True))}
