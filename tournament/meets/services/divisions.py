"""Adding a division, making divisions of a roster's groups, and giving each its own table numbers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

from django.db import transaction
from django.utils.translation import gettext

from scoring.limits import MAX_FIRST_TABLE, MAX_TEAMS
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.accounts.services.organizers import add_organizer
from tournament.core.refusals import InvalidState
from tournament.core.text import clean_line
from tournament.events.services.events import Details, edit_event, new_slug
from tournament.events.services.rules import change_rules
from tournament.meets.queries.meets import events_of, find_meet, numbers_used, still_to_seat
from tournament.meets.services.meets import create_meet, edit_meet, meet_transaction
from tournament.models import Event, Individual, Meet, SignUp, StageEntry, Team, Unit, User
from tournament.state.actions import Action
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor, event_transaction, event_transaction_with_snapshot
from tournament.state.halls import short_name, table_range
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.services.copying import copy_event
from tournament.teams.services.entries import entry_key
from tournament.teams.services.group_names import group_key, look_like_divisions

BLOCK = 100
"""A new division's tables begin at 101, 201 and so on, which leaves the others room for entries yet to come."""


@transaction.atomic
def add_division(event: Event, user: User, name: str, *, own_name: str = "", slug: str = "") -> Event:
    """Copy an event, for the same day and organizers, and put both in one meet.

    `name` is the new division's, such as 女子组, and `own_name` gives this event one. Each follows the meet's name.
    """
    name = clean_line(name, _("Name of the new division"), "name", required=True)
    own_name = clean_line(own_name, _("Name of this division"), "own_name")
    meet = _meet_for(event, user)
    with meet_transaction(meet, user):
        if own_name:
            edit_event(event, Actor.organizer(user), {"name": f"{meet.name} {own_name}"})
        event.refresh_from_db()
        if _division_named(meet, event, name):
            raise InvalidState(_("There is already a division “%(name)s”."), name=name, field="name")
        first_table = _next_block(meet, event)
        made = copy_event(event, user, slug or new_slug(), replace(Details.of(event), name=f"{meet.name} {name}"))
        change_rules(made, Actor.organizer(user), {"first_table": first_table})
        for colleague in event.organizers.exclude(pk=user.pk):
            add_organizer(made, colleague)
    edit_meet(meet, user, [one.slug for one in (*events_of(meet), made)])
    return made


def can_divide(snapshot: Snapshot, coming: Collection[str] = ()) -> bool:
    """Whether the groups of the event's entries, with those `coming` in a roster, could still become divisions."""
    event, names = snapshot.event, {*snapshot.stages[0].group_names, *coming} - {""}
    if event.drawn_at or event.rehearsal_of_id:
        return False
    return bool(names) if event.meet_id else look_like_divisions(names)


@transaction.atomic
def divide_by_groups(event: Event, user: User) -> Meet:
    """Move each group to the division of its name, which is made if need be. Private links and check-ins go along."""
    meet, actor = _meet_for(event, user), Actor.organizer(user)
    with meet_transaction(meet, user) as changes:
        snapshot = snapshot_of(event.slug)
        groups: dict[str, list[TeamInfo]] = {}
        for team in snapshot.teams.values():
            groups.setdefault(team.group, []).append(team)
        if not groups.keys() - {""} or snapshot.event.drawn_at or event.rulings.exists():
            raise InvalidState(_("Divisions are made of a roster's groups, before the draw and any ruling."))
        # An event that is not yet a division of any name becomes that of the first group.
        unnamed = snapshot.event.name == meet.name and "" not in groups
        groups.pop("", None)
        homeless = [name for name in groups if not _division_named(meet, snapshot.event, name)]
        if unnamed and homeless:
            edit_event(event, actor, {"name": f"{meet.name} {homeless[0]}"})
        for name, teams in groups.items():
            division = _division_named(meet, snapshot.event, name) or add_division(event, user, name)
            _move(snapshot, teams, division, actor)
            changes[event.pk].log(Action.MOVE_TO_DIVISION, count=len(teams), name=division.name, meet=meet.slug)
        _close_gaps(event)
    return meet


def number_tables_apart(meet: Meet, user: User) -> None:
    """Number the tables of each day's divisions one after another. One in play keeps its own if they are free."""
    reason = gettext("So that the divisions' table numbers do not clash")
    with meet_transaction(meet, user):
        taken: dict[object, set[int]] = {}
        for snapshot in sorted(still_to_seat(meet), key=lambda snapshot: not snapshot.rounds):
            used, own = taken.setdefault(snapshot.event.date, set()), table_range(snapshot)
            if not snapshot.rounds or used.intersection(own):
                runs = (range(first, first + len(own)) for first in count(1))
                first = next(run.start for run in runs if used.isdisjoint(run))
                change_rules(snapshot.event, Actor.organizer(user), {"first_table": first}, reason)
            # Withdrawals or the new numbers may leave out tables that are still being played at.
            used.update(table.number for played in snapshot.rounds for table in played.still_out)
            used |= numbers_used(snapshot_of(snapshot.event.slug))


def _meet_for(event: Event, user: User) -> Meet:
    """Return the event's meet, or make one in its name."""
    with event_transaction(event, Actor.organizer(user)) as change:
        name, slug = change.event.name, change.event.meet_id
    return find_meet(slug) if slug else create_meet(user, new_slug(), name, [event.slug])


def _division_named(meet: Meet, beside: Event, name: str) -> Event | None:
    same_day = (one for one in events_of(meet) if one.date == beside.date)
    return next((one for one in same_day if group_key(short_name(meet, one)) == group_key(name)), None)


def _next_block(meet: Meet, beside: Event) -> int:
    others = [snapshot_of(one.slug) for one in events_of(meet) if one.date == beside.date]
    return min((max(max(numbers_used(one)) for one in others) // BLOCK + 1) * BLOCK + 1, MAX_FIRST_TABLE)


def _move(source: Snapshot, teams: Sequence[TeamInfo], division: Event, actor: Actor) -> None:
    """A team that the division has already, from an earlier import of the same roster, is not entered twice."""
    StageEntry.objects.filter(team__in=[team.id for team in teams]).update(group="")
    if division == source.event:
        return
    with event_transaction_with_snapshot(division, actor) as (change, target):
        known = {entry_key(team.players, team.unit) for team in target.teams.values()}
        new = [team for team in teams if entry_key(team.players, team.unit) not in known]
        sizes = target.game.entry_sizes(target.rules)
        if any(target.event.drawn_at or len(team.players) not in sizes for team in new):
            text = _("“%(name)s” is drawn already, or has another number of players to a side. Enter them there.")
            raise InvalidState(text, name=division.name)
        if len(target.teams) + len(new) > MAX_TEAMS:
            raise BadInput(_("An event can hold at most %(limit)s teams."), limit=MAX_TEAMS)
        Team.objects.filter(pk__in={team.id for team in teams} - {team.id for team in new}).delete()
        for number, team in enumerate(new, start=max(target.teams, default=0) + 1):
            unit = Unit.objects.get_or_create(event=division, name=team.unit)[0] if team.unit else None
            Team.objects.filter(pk=team.id).update(event=division, number=number, unit=unit, fixed_table=None)
        moved = [team.id for team in new]
        StageEntry.objects.filter(team__in=moved).update(stage=target.stages[0].id)
        SignUp.objects.filter(team__in=moved).update(event=division)
        SignUp.objects.filter(individual__team__in=moved).update(event=division)
        Individual.objects.filter(team__in=moved).update(event=division)
        change.log(Action.MOVE_TO_DIVISION, count=len(new), name=division.name, meet=change.event.meet_id)


def _close_gaps(event: Event) -> None:
    """Number the teams that stay from 1, and forget the units that only those who left had."""
    for number, (pk, old) in enumerate(list(event.teams.order_by("number").values_list("pk", "number")), start=1):
        if number != old:
            Team.objects.filter(pk=pk).update(number=number)
    event.units.filter(teams=None, position=None, quota=None).delete()
