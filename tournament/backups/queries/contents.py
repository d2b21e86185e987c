"""Which events a database or a backup holds. The SQL is plain, as a backup may be of any release."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.db import connection

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.state.actions import Action

ARCHIVE_SUFFIX = ".json"
SUMMARY = "summary"
"""The key, alone on the first line of an archive kept as a backup, that says what the rest holds."""

# Version 0.1.0 has no column rehearsal_of_id. SQL then takes the outer query's, which is null.
_EVENTS = """
    SELECT id, slug, created_at, name, finished_at IS NOT NULL,
        (SELECT count(published_at) FROM tournament_round WHERE event_id = event.id),
        (SELECT count(*) FROM tournament_logentry WHERE event_id = event.id),
        (SELECT rehearsal_of_id IS NOT NULL FROM tournament_event WHERE id = event.id)
    FROM (SELECT id, slug, created_at, name, finished_at, NULL AS rehearsal_of_id FROM tournament_event) AS event
    ORDER BY id DESC"""
_ABOUT_PHONES = f"""
    SELECT event_id, action, at, actor, subject FROM tournament_logentry WHERE action IN
        ('{Action.ERASE_PHONES.value}', '{Action.ERASE_MOVED_PHONES.value}', '{Action.MOVE_TO_DIVISION.value}')"""

Identity = tuple[str, str]
"""An event's slug and the moment it was made. Its id may go to another event after a restore."""


@dataclass(frozen=True)
class HeldEvent:
    id: int
    slug: str
    created_at: str
    name: str
    finished: bool
    round: int
    """The last that is published; 0 before the first."""
    changes: int
    """The length of its log."""
    erasures: dict[str, str]
    """When its phone numbers were erased, and by whom."""
    rehearsal: bool = False
    moves: dict[str, str] = field(default_factory=dict)
    """When teams moved between it and another division, and in which meet."""
    erasures_elsewhere: dict[str, str] = field(default_factory=dict)
    """Those of other divisions that were carried out here too."""

    @property
    def identity(self) -> Identity:
        return self.slug, self.created_at

    @property
    def label(self) -> Message:
        if self.finished:
            return Message(_("%(name)s: finished after round %(round)s"), name=self.name, round=self.round)
        if self.round:
            return Message(_("%(name)s: at round %(round)s"), name=self.name, round=self.round)
        return Message(_("%(name)s: before round 1"), name=self.name)


def moment_text(stored: object) -> str:
    """Write a moment in one way, whichever database or archive gave it."""
    moment = datetime.fromisoformat(str(stored))
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()


def live_events() -> list[HeldEvent]:
    def rows(sql: str) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(sql)
            return list(cursor.fetchall())

    return held_events(rows)


def held_events(rows: Callable[[str], Iterable[Any]]) -> list[HeldEvent]:
    """List the events of the database whose answers `rows` gives, the newest first."""
    logged: defaultdict[tuple[int, Action], dict[str, str]] = defaultdict(dict)
    for key, code, at, actor, subject in rows(_ABOUT_PHONES):
        is_move = code == Action.MOVE_TO_DIVISION.value
        logged[key, Action(code)][moment_text(at)] = str(json.loads(subject).get("meet")) if is_move else actor
    return [
        HeldEvent(
            key,
            slug,
            moment_text(made),
            name,
            bool(finished),
            played,
            changes,
            erasures=logged[key, Action.ERASE_PHONES],
            rehearsal=bool(rehearsal),
            moves=logged[key, Action.MOVE_TO_DIVISION],
            erasures_elsewhere=logged[key, Action.ERASE_MOVED_PHONES],
        )
        for key, slug, made, name, finished, played, changes, rehearsal in rows(_EVENTS)
    ]


def without_rehearsals(events: Iterable[HeldEvent]) -> list[HeldEvent]:
    return [event for event in events if not event.rehearsal]


def events_in(path: Path) -> list[HeldEvent] | None:
    """List the events of a backup, or return None if it cannot be read."""
    try:
        state = path.stat()
        return _events_in(path.absolute(), (state.st_ino, state.st_size, state.st_mtime_ns))
    except (OSError, sqlite3.Error, KeyError, TypeError, ValueError):
        return None


@lru_cache(maxsize=4096)
def _events_in(path: Path, _version: object) -> list[HeldEvent]:
    if path.suffix == ARCHIVE_SUFFIX:
        with path.open("rb") as archive:
            return [HeldEvent(**json.loads(archive.readline().rstrip(b",\n") + b"}")[SUMMARY])]
    with closing(read_only(path)) as database:
        return held_events(database.execute)


def read_only(path: Path) -> sqlite3.Connection:
    # SQLite takes no host in an address, so that of a Windows share has to be part of the path.
    address = path.as_uri().removeprefix("file://")
    return sqlite3.connect(f"file://{address if address.startswith('/') else '//' + address}?mode=ro", uri=True)
