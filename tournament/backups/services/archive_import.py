"""Makes an event of an archive, whole or not at all."""

from collections.abc import Mapping
from typing import IO

from django.db import IntegrityError, transaction

from scoring.day_plans import end_times
from scoring.fields import write_fields
from scoring.games import GAMES
from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from tournament.backups.queries.archive import OF_THE_MEET, SECTIONS, Row, Section
from tournament.backups.services.archive_checks import check_coherence
from tournament.backups.services.archive_meets import rejoin_meet
from tournament.backups.services.archive_reading import Rows, blamed_on, damaged, impossible, read_archive
from tournament.backups.services.purging import leave_out_erased_phones
from tournament.events.queries.log_text import worded
from tournament.events.services.events import check_slug
from tournament.models import Event, LogEntry, Table, Team, User
from tournament.pairing.queries.due import pairing_order
from tournament.plans.queries import outlook_of
from tournament.results.queries.reports import cases
from tournament.standings.queries.standings import standings_of, unit_standings
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction
from tournament.state.loading import load
from tournament.state.snapshot import Snapshot

BATCH = 2000
# With a space, so that no real account can have this name.
AT_THE_COMPUTER = Actor("本机 Computer")


def import_archive(user: User | None, slug: str, file: IO[bytes]) -> Event:
    """The user, if there is one, becomes its only organizer. Every private link is new."""
    check_slug(slug)
    details, sections = read_archive(file)
    check_coherence(details, sections)
    leave_out_erased_phones(details, sections)
    with transaction.atomic():
        event = _store_event(slug, details)
        stored: dict[object, dict[int, int]] = {}
        for section in (one for one in SECTIONS if one not in OF_THE_MEET):
            stored[section.model] = _store(section, sections[section.name], event, stored)
        with blamed_on("results"):
            snapshot = load(event)
        _rehearse(snapshot, sections["log"])
        _mark_finished_tables(snapshot)
        if user:
            event.organizers.add(user)
        with event_transaction(event, Actor.organizer(user) if user else AT_THE_COMPUTER) as change:
            rejoin_meet(change, sections, stored[Team])
            change.log(Action.IMPORT_ARCHIVE)
    return event


def _store_event(slug: str, details: Row) -> Event:
    rules = write_fields(GAMES[details["game"]].load_rules(details["rules"]))
    try:
        event = Event.objects.create(slug=slug, **{**details, "rules": rules})
    except IntegrityError:
        raise BadInput(_("There is already an event at the address “%(slug)s”."), slug=slug, field="slug") from None
    Event.objects.filter(pk=event.pk).update(created_at=details["created_at"])
    return event


def _store(section: Section, rows: Rows, event: Event, stored: Mapping[object, Mapping[int, int]]) -> dict[int, int]:
    """Returns the database's id for each of the archive's."""
    links = {field.name: stored[field.related_model] for field in section.fields if field.is_relation}
    owner = {"event_id": event.pk} if section.to_event == "event" else {}
    made = (
        section.model(
            **owner,
            **{name: value for name, value in row.items() if name not in links},
            **{f"{name}_id": row[name] and ids[row[name]] for name, ids in links.items()},
        )
        for row in rows.values()
    )
    try:
        saved = section.model._default_manager.bulk_create(made, BATCH)
    except IntegrityError as error:
        problem = Message(_("two rows hold what only one may (%(cause)s)."), cause=str(error).partition("\n")[0])
        raise damaged(section.name, problem) from None
    return {key: one.pk for key, one in zip(rows, saved, strict=True)}


def _rehearse(snapshot: Snapshot, log: Rows) -> None:
    """Works out once what the pages will show, as only the code that reads these facts knows all that it needs."""
    for played in snapshot.rounds:
        for table in played.matches:
            if snapshot.finished and not table.finished:
                raise impossible("event.finished_at", snapshot.event.finished_at)
            stage = snapshot.stage_of(played)
            if stage.format.scheduled and stage.mixes_groups(table.teams):
                problem = Message(
                    _(
                        "Teams %(teams)s are in different groups, which play apart.",
                        pgettext("singles", "Players %(teams)s are in different groups, which play apart."),
                    ),
                    teams=table.teams,
                )
                raise damaged(f"rounds[{played.number}]", problem)
    with blamed_on("rounds"):
        for stage in snapshot.stages:
            standings_of(snapshot, stage=stage.number)
            snapshot.brackets_of(stage)
        standings_of(snapshot)
        unit_standings(snapshot)
        pairing_order(snapshot)
    with blamed_on("event.plan"):
        end_times(snapshot.plan, outlook_of(snapshot, snapshot.plan).stages)
    with blamed_on("reports"):
        cases(snapshot)
    for key, row in log.items():
        with blamed_on(f"log[{key}]"):
            worded(LogEntry(**row), snapshot)


def _mark_finished_tables(snapshot: Snapshot) -> None:
    for played in snapshot.rounds:
        Table.objects.filter(pk__in=[table.id for table in played.tables if table.finished]).update(finished=True)
