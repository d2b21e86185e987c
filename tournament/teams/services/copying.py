"""Starting next year's event from this one."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Q

from scoring.fields import write_fields
from tournament.events.services.events import Details, create_event
from tournament.models import Admission, Event, Player, StageEntry, Unit, User, Wording
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction_with_snapshot
from tournament.state.judging import rules_of
from tournament.teams.services.entries import Person, TeamEntry
from tournament.teams.services.teams import add_entries


def copy_event(
    source: Event, user: User, slug: str, details: Details, *, with_teams: bool = False, rehearsal: bool = False
) -> Event:
    """Copy an event's rules, plan, quotas and own texts into a new event. Nothing played is copied, and no link."""
    with transaction.atomic():
        rules = write_fields(rules_of(source)) | source.stages.get(number=1).rules
        event = create_event(user, slug, details, source.preset, rules)
        with event_transaction_with_snapshot(event, Actor.organizer(user)) as (change, snapshot):
            units = source.units.filter(Q(position__isnull=False) | Q(quota__isnull=False))
            Unit.objects.bulk_create(Unit(event=event, **unit) for unit in units.values("name", "position", "quota"))
            texts = ("rules_text", "certificate", "unit_certificate", "timetable", "officials")
            for wording in Wording.objects.filter(event=source).values(*texts):
                Wording.objects.create(event=event, **wording)
            for admission in Admission.objects.filter(event=source).values("note"):
                Admission.objects.create(event=event, **admission)
            change.update_event(plan=source.plan, rehearsal_of=source if rehearsal else None)
            change.log(Action.COPY_EVENT, source=source.name)
            if with_teams:
                add_entries(change, snapshot, _entries(source))
    return event


def _entries(source: Event) -> list[TeamEntry]:
    people: defaultdict[int, list[Person]] = defaultdict(list)
    for team, name, phone in (
        Player.objects.current().filter(team__event=source).values_list("team_id", "name", "phone")
    ):
        people[team].append(Person(name, phone))
    entries = StageEntry.objects.filter(stage__event=source, stage__number=1).order_by("team__number")
    teams = entries.values_list("team", "team__unit__name", "team__name", "group", "team__leader", "team__leader_phone")
    return [TeamEntry(people[team], unit or "", *details) for team, unit, *details in teams]
