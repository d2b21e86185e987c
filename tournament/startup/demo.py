"""The sample contests of fixtures/demo/, played through the same services as real ones."""

import json
import random
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from tournament.accounts.services import organizers
from tournament.events.services import events
from tournament.models import Event, Invitation, User
from tournament.pairing.services import draw
from tournament.results.services import results
from tournament.rounds.services import rounds
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor
from tournament.teams.services import teams
from tournament.teams.services.entries import Person, TeamEntry

# With a space, so that no real account can have this name.
ACTOR = Actor("示例 Demo")


def open_demo() -> tuple[Event, Invitation]:
    """Adds the sample contests that are not there yet. Gives the first, and one way into the consoles of all."""
    files = sorted((settings.ASSETS_DIR / "fixtures/demo").glob("*.json"))
    samples = [json.loads(file.read_text(encoding="utf-8")) for file in files]
    first, *others = [Event.objects.filter(slug=sample["slug"]).first() or _add(sample) for sample in samples]
    invitation = organizers.invite(first, ACTOR, "serve --demo")
    invitation.events.add(*others)
    return first, invitation


@transaction.atomic
def _add(sample: dict[str, Any]) -> Event:
    details = events.Details(sample["name"], timezone.localdate(), sample["venue"], sample["host"])
    # An event is made by someone, but this one must leave no account behind.
    stand_in = User.objects.create_user(ACTOR.name)
    event = events.create_event(stand_in, sample["slug"], details, sample["preset"], sample.get("rules"))
    stand_in.delete()

    entries = [TeamEntry([Person(name) for name in team["players"]], team["unit"]) for team in sample["teams"]]
    teams.enter_teams(event, ACTOR, entries)
    draw.draw_lots(event, ACTOR, sample["seed"])
    chance = random.Random(sample["seed"])
    for number, tables_in in enumerate(sample["tables_in"], start=1):
        rounds.pair_round(event, ACTOR)
        rounds.publish_round(event, ACTOR, number)
        snapshot = snapshot_of(event.slug)
        tables = chance.sample(snapshot.round(number).tables, tables_in)
        slips = [
            results.Submission(table.number, 0, {snapshot.game.slip.key: _marks(table.teams, sample, chance)})
            for table in tables
        ]
        results.record_results(event, ACTOR, number, slips)
    return event


def _marks(seated: tuple[int, ...], sample: dict[str, Any], chance: random.Random) -> dict[str, Any]:
    marks = chance.sample(chance.choice(sample["slips"]), len(seated))
    return dict(zip(map(str, seated), marks, strict=True))
