"""The event archive: which facts it carries, and the document that holds them.

Each section is a list of rows. A row's `id` means nothing outside the document, where other rows refer to it.
"""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.apps.registry import Apps
from django.db.models import Field, Model, Q

from tournament import models
from tournament.core.read_transaction import read_transaction
from tournament.models import Event

FORMAT = "touyou-event"
VERSION = 2
RELEASED_VERSIONS = {"0001_initial": 1}
"""The version that each release wrote, by its last migration."""

Row = dict[str, Any]


@dataclass(frozen=True)
class Section:
    name: str
    model: type[Model]
    columns: str
    to_event: str = "event"
    """The look-up that leads from a row to its event."""
    only: Callable[[int], Q] = lambda event_id: Q()
    """Narrows the rows that the look-up finds for the event of this id."""

    @property
    def fields(self) -> "list[Field[Any, Any]]":
        by_name = {field.name: field for field in self.model._meta.fields}
        return [by_name[name] for name in self.columns.split()]


EVENT = Section(
    "event",
    Event,
    "name date venue host game preset rules plan created_at drawn_at seed seeded_lots finished_at keeps_old_ranking "
    "place_in_meet",
    "pk",
)

OF_THE_MEET = (
    Section("meets", models.Meet, "slug name place_points best created_at revision", "events"),
    Section(
        "identities",
        models.Identity,
        "name unit team person",
        "meet__events",
        only=lambda event_id: Q(team=None) | Q(team__event=event_id),
    ),
)
"""Every event of a meet carries these, so that any of them can bring it along."""

SECTIONS = (
    Section("units", models.Unit, "name position quota"),
    Section("teams", models.Team, "number name unit leader leader_phone lot fixed_table status"),
    Section("players", models.Player, "team position name phone left_at", "team__event"),
    Section("individuals", models.Individual, "name unit phone team seed number"),
    Section("stages", models.Stage, "number rules carries_points has_sections seed"),
    Section(
        "stage_entries",
        models.StageEntry,
        "stage team group seed line replaces rank rank_in_group ranked_as_disqualified",
        "stage__event",
    ),
    Section("rounds", models.Round, "stage number published_at ranking basis pairing seed bands outstanding"),
    Section("tables", models.Table, "round number north_south is_final revision", "round__event"),
    Section("seats", models.Seat, "round team table position board won_decider slot reasons", "round__event"),
    Section("line_ups", models.LineUp, "seat boards sealed", "seat__round__event"),
    Section("appearances", models.Appearance, "seat player position", "seat__round__event"),
    Section("results", models.Result, "table revision sheet actor at", "table__round__event"),
    Section("rulings", models.Ruling, "kind team values stage round reason at revoked_at"),
    Section("ordered_teams", models.OrderedTeam, "ruling team position", "ruling__event"),
    Section("clocks", models.RoundClock, "round ends_at seconds_left revision", "round__event"),
    Section("announcements", models.Announcement, "text posted_at"),
    Section("wording", models.Wording, "rules_text certificate unit_certificate timetable officials"),
    Section("admission", models.Admission, "sign_up_open deadline note self_check_in"),
    Section("sign_ups", models.SignUp, "team individual waiting_entry created_at cancelled_at"),
    Section("attendance", models.Attendance, "team checked_in_at left_out_at", "team__event"),
    Section("referees", models.Referee, "name first_table last_table revoked_at"),
    Section("self_reporting", models.SelfReporting, "enabled"),
    Section(
        "reports", models.Report, "key author team at table round_number table_number teams sheet reason fate revision"
    ),
    Section("log", models.LogEntry, "at actor action subject before after reason"),
    *OF_THE_MEET,
)
"""A section comes after those that it refers to. A test lists every model and field that none carries."""


def archive_of(event: Event) -> dict[str, Any]:
    with read_transaction():
        parts = streamed_archive(event.pk).items()
        return {name: list(part) if isinstance(part, Iterator) else part for name, part in parts}


def streamed_archive(event_id: int) -> dict[str, Any]:
    """Return an archive whose sections are read as they are iterated: in order, and within one `read_transaction`.

    Held whole, that of a large event takes hundreds of megabytes.
    """
    return _archive(event_id, EVENT, SECTIONS, VERSION)


def archive_before_upgrade(event_id: int, old_models: Apps, last_migration: str) -> dict[str, Any]:
    """Stream the archive that an earlier release would have made, from the tables that it left."""
    earlier = []
    for section in EVENT, *SECTIONS:
        with suppress(LookupError):  # A later release's table.
            model = old_models.get_model(section.model._meta.label)
            left_out = {field.name for field in section.model._meta.fields}.difference(section.columns.split())
            columns = [field.name for field in model._meta.fields if field.name not in left_out]
            earlier.append(replace(section, model=model, columns=" ".join(columns)))
    return _archive(event_id, earlier[0], earlier[1:], RELEASED_VERSIONS.get(last_migration, VERSION))


def _archive(event_id: int, head: Section, parts: Sequence[Section], version: int) -> dict[str, Any]:
    [details] = _rows(head, event_id)
    del details["id"]
    new_ids: defaultdict[object, dict[int, int]] = defaultdict(dict)

    def renumbered(section: Section) -> Iterator[Row]:
        links = {"id": section.model, **{one.name: one.related_model for one in section.fields if one.is_relation}}
        for place, row in enumerate(_rows(section, event_id), start=1):
            new_ids[section.model][row["id"]] = place
            yield row | {name: row[name] and new_ids[model][row[name]] for name, model in links.items()}

    return {"format": FORMAT, "version": version, "event": details, **{one.name: renumbered(one) for one in parts}}


def _rows(section: Section, event_id: int) -> Iterator[Row]:
    """In the order they were made, which is the order of the log and of the waiting list."""
    found = section.model._default_manager.filter(section.only(event_id), **{section.to_event: event_id}).order_by("pk")
    return (
        {name: value.isoformat() if isinstance(value, datetime.date) else value for name, value in row.items()}
        for row in found.values("id", *section.columns.split()).iterator(chunk_size=200)
    )
