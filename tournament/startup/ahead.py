"""Builds a large event's pages before they are asked for: one at the start, and all while a round is a draft.

Everybody looks as soon as a round is published, and one process cannot build thousands of pages in those seconds.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from queue import SimpleQueue

from django.db import connection
from django.urls import reverse

from tournament.models import Round
from tournament.results.queries.cards import cards_of
from tournament.state.cache import draft_loaded, snapshot_of
from tournament.state.snapshot import Snapshot
from tournament.web.kept_pages import build_ahead

FEWEST_TEAMS = 500
SECONDS_TO_SETTLE = 2
"""A draft that is changed or published at once is left alone."""

logger = logging.getLogger(__name__)


def start() -> None:
    """Read and rank the large event that was last played, and from now on build for each draft."""
    drafts: SimpleQueue[tuple[str, str]] = SimpleQueue()

    def note(snapshot: Snapshot, **_signal: object) -> None:
        stamp = snapshot.ranks_stamp_once_published
        if stamp and len(snapshot.teams) >= FEWEST_TEAMS and not snapshot.event.rehearsal_of_id:
            drafts.put((snapshot.event.slug, stamp))

    draft_loaded.connect(note, weak=False)
    threading.Thread(target=_work_through, args=(drafts,), name="ahead", daemon=True).start()
    _attempt(warm_up)


def warm_up() -> None:
    in_play = Round.objects.filter(event__finished_at=None, event__rehearsal_of=None, published_at__isnull=False)
    latest = in_play.order_by("published_at").select_related("event").last()
    if latest and latest.event.teams.count() >= FEWEST_TEAMS:
        snapshot = snapshot_of(latest.event.slug)
        build_ahead(reverse("public:team", args=[latest.event.slug, next(iter(snapshot.teams))]), snapshot)


def build_pages(slug: str, stamp: str) -> None:
    """Build for the draft that foresees this stamp, for as long as it stands."""
    snapshot = snapshot_of(slug)
    if snapshot.ranks_stamp_once_published == stamp and (ahead := snapshot.once_published()):
        for path in _paths(ahead):
            if snapshot_of(slug).ranks_stamp_once_published != stamp:
                return
            build_ahead(path, ahead)


def _work_through(drafts: "SimpleQueue[tuple[str, str]]") -> None:
    done = None
    while True:
        if (draft := drafts.get()) != done:
            time.sleep(SECONDS_TO_SETTLE if drafts.empty() else 0)
            _attempt(build_pages, *draft)
            done = draft


def _attempt(work: Callable[..., None], *arguments: str) -> None:
    try:
        work(*arguments)
    except Exception as error:  # Nothing is lost: each page is then built when it is asked for.
        logger.info("Pages were not built ahead: %s", error)
    connection.close()


def _paths(snapshot: Snapshot) -> Iterator[str]:
    """Cards come first, as they are cheap and all ask within seconds."""
    cards = cards_of(snapshot)
    if cards.teams_report:
        yield from (reverse("phones:team", args=[token]) for token in cards.teams)
    yield from (reverse("public:team", args=[snapshot.event.slug, team]) for team in snapshot.active)
