"""Keeps the latest snapshot of each busy event in this process, and renews it when the event's stamps say so."""

from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from django.dispatch import Signal

from tournament.core.raw_sql import first_row
from tournament.core.read_transaction import read_transaction
from tournament.core.refusals import UnreadableEvent
from tournament.models import Event, Stamp
from tournament.state.access import find_event
from tournament.state.judging import reading_stored
from tournament.state.loading import catch_up, load
from tournament.state.snapshot import Snapshot

EVENTS_KEPT = 64
_STAMPS = f"SELECT id, {', '.join(Stamp)} FROM {Event._meta.db_table} WHERE slug = %s"

draft_loaded = Signal()
"""Sent with the `snapshot`, whenever this process has read an event anew and it has a draft."""


@dataclass
class _CachedEvent:
    snapshot: Snapshot | None = None
    builder: Lock = field(default_factory=Lock)


@lru_cache(maxsize=EVENTS_KEPT)
def _cached_event(event_id: int) -> _CachedEvent:
    return _CachedEvent()


def snapshot_of(slug: str) -> Snapshot:
    """The event as it stands now."""
    event_id, *stamps = first_row(_STAMPS, [slug]) or [find_event(slug).pk]
    cached = _cached_event(event_id)
    kept = cached.snapshot
    if kept and [getattr(kept.event, stamp) for stamp in Stamp] == stamps:
        return kept
    with cached.builder, read_transaction():
        snapshot = cached.snapshot = _renewed(cached.snapshot, find_event(slug))
    if snapshot.draft:
        draft_loaded.send(Snapshot, snapshot=snapshot)
    return snapshot


def is_readable(event: Event) -> bool:
    """Whether an event's stored data can be read. Asking about many pushes no busy event's snapshot out."""
    return _loads(event.slug, event.play_stamp)


@lru_cache(maxsize=1024)
def _loads(slug: str, _play_stamp: str) -> bool:
    try:
        with read_transaction():
            _renewed(None, find_event(slug))
    except UnreadableEvent:
        return False
    return True


def _renewed(kept: Snapshot | None, event: Event) -> Snapshot:
    with reading_stored(event):
        if kept and (kept.event.play_stamp, kept.event.draft_stamp) == (event.play_stamp, event.draft_stamp):
            return catch_up(kept, event)
        return load(event, kept)
