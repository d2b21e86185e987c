"""What a public page depends on, and the one SQL read that tells whether any of it has changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import ResolverMatch
from django.utils import timezone
from django.views.decorators.http import require_safe

from tournament.core.raw_sql import first_row
from tournament.models import Admission, Event, Round, Seat, Stamp, Table, Team
from tournament.state.cache import kept_snapshot, snapshot_of
from tournament.state.snapshot import Snapshot

View = TypeVar("View", bound=Callable[..., HttpResponse])

State = tuple[Any, ...]
"""The event's id, then what a page rests on."""

_STATE_READ = "touyou.state"
_LARGEST_SQL_INTEGER = 2**31 - 1

_OWN_TABLE_REVISION = f"""(
    SELECT SUM(own.revision)
    FROM {Seat._meta.db_table} seat JOIN {Table._meta.db_table} own ON own.id = seat.table_id
    WHERE seat.team_id = (SELECT id FROM {Team._meta.db_table} WHERE event_id = e.id AND number = %s)
      AND seat.round_id = (
        SELECT id FROM {Round._meta.db_table}
        WHERE event_id = e.id AND published_at IS NOT NULL ORDER BY number DESC LIMIT 1
      )
)"""

# The two things that end sign-up and renew no stamp of a public page: the deadline, and a draft.
_SIGN_UP_ENDED = f"""(
    SELECT deadline <= %s OR EXISTS (SELECT 1 FROM {Round._meta.db_table} WHERE event_id = e.id)
    FROM {Admission._meta.db_table} WHERE event_id = e.id AND sign_up_open
)"""


@dataclass(frozen=True)
class PageDependencies:
    stamps: tuple[Stamp, ...]
    own_table: bool
    sign_up: bool

    @cached_property
    def _sql(self) -> str:
        columns = [f"e.{stamp}" for stamp in self.stamps] + ([_OWN_TABLE_REVISION] if self.own_table else [])
        columns += [_SIGN_UP_ENDED] if self.sign_up else []
        return f"SELECT e.id, {', '.join(columns)} FROM {Event._meta.db_table} e WHERE e.slug = %s"

    def state(self, slug: str, team: int) -> State | None:
        """Return a value that stays equal for as long as the page stays the same, or None if there is no such event."""
        values: list[str | int] = [min(team, _LARGEST_SQL_INTEGER)] if self.own_table else []
        if self.sign_up:
            values.append(str(connection.ops.adapt_datetimefield_value(timezone.now())))
        return first_row(self._sql, [*values, slug])

    def state_in(self, snapshot: Snapshot, team: int) -> State:
        """Return what `state` gave when the snapshot was made."""
        stamps = (snapshot.event.pk, *(getattr(snapshot.event, stamp) for stamp in self.stamps))
        table = snapshot.current.table_of.get(team) if snapshot.current else None
        return (*stamps, table.revision if table else None) if self.own_table else stamps


_declared: dict[object, PageDependencies] = {}


def cached_until_changed(*stamps: Stamp, own_table: bool = False, sign_up: bool = False) -> Callable[[View], View]:
    """Declares that a view shows everyone the same until one of these stamps of the event is renewed.

    It gives a page or raises a `Refusal`. Its route names the event as `slug`. With `own_table` it also names a `team`,
    and the page follows the result of that team's table in the current round. With `sign_up` it changes when sign-up
    ends.
    """

    def declare(view: View) -> View:
        read_only = require_safe(view)
        _declared[read_only] = PageDependencies(stamps, own_table, sign_up)
        return read_only

    return declare


def is_declared(view: object) -> bool:
    return view in _declared


def state_of(request: HttpRequest) -> State | None:
    route = cast(ResolverMatch, request.resolver_match)
    state = _declared[route.func].state(route.kwargs["slug"], route.kwargs.get("team", 0))
    request.META[_STATE_READ] = state
    return state


def snapshot_for(request: HttpRequest) -> Snapshot:
    """Return a snapshot as fresh as the page needs: the cached one, if it lacks only what the page does not show."""
    route, state = cast(ResolverMatch, request.resolver_match), request.META.get(_STATE_READ)
    kept = kept_snapshot(state[0]) if state else None
    if kept and _declared[route.func].state_in(kept, route.kwargs.get("team", 0)) == state:
        return kept
    return snapshot_of(route.kwargs["slug"])
