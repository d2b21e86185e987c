"""Keeps the latest snapshot of each busy event in this process, and renews it when the event's stamps say so."""

from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from tournament.models import Event, Stamp
from tournament.queries.access import find_event
from tournament.queries.consistent import at_one_moment
from tournament.queries.loading import catch_up, load
from tournament.queries.snapshot import Snapshot

EVENTS_KEPT = 16


@dataclass
class _Shelf:
    snapshot: Snapshot | None = None
    builder: Lock = field(default_factory=Lock)


@lru_cache(maxsize=EVENTS_KEPT)
def _shelf(event_id: int) -> _Shelf:
    return _Shelf()


def snapshot_of(slug: str) -> Snapshot:
    """The event as it stands now."""
    event = find_event(slug)
    shelf = _shelf(event.pk)
    kept = shelf.snapshot
    if kept and all(getattr(kept.event, stamp) == getattr(event, stamp) for stamp in Stamp):
        return kept
    with shelf.builder, at_one_moment():
        shelf.snapshot = _renewed(shelf.snapshot, find_event(slug))
        return shelf.snapshot


def _renewed(kept: Snapshot | None, event: Event) -> Snapshot:
    if kept and (kept.event.play_stamp, kept.event.draft_stamp) == (event.play_stamp, event.draft_stamp):
        return catch_up(kept, event)
    return load(event)
