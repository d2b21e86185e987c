"""Builds the teams' pages and cards of a large event while its round is still a draft.

Everybody looks as soon as a round is published, and one process cannot build thousands of pages in those seconds.
"""

import logging
import threading
import time
from collections.abc import Iterator
from queue import SimpleQueue

from django.db import connection
from django.urls import reverse

from tournament.results.queries.cards import cards_of
from tournament.state.cache import draft_loaded, snapshot_of
from tournament.state.snapshot import Snapshot
from tournament.web.kept_pages import build_ahead

FEWEST_TEAMS = 500
SECONDS_TO_SETTLE = 2
"""A draft that is changed or published at once is left alone."""

logger = logging.getLogger(__name__)


def start() -> None:
    drafts: SimpleQueue[tuple[str, str]] = SimpleQueue()

    def note(snapshot: Snapshot, **_signal: object) -> None:
        stamp = snapshot.ranks_stamp_once_published
        if stamp and len(snapshot.teams) >= FEWEST_TEAMS and not snapshot.event.rehearsal_of_id:
            drafts.put((snapshot.event.slug, stamp))

    draft_loaded.connect(note, weak=False)
    threading.Thread(target=_work_through, args=(drafts,), name="ahead", daemon=True).start()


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
            try:
                build_pages(*draft)
            except Exception as error:  # Nothing is lost: each page is then built when it is asked for.
                logger.info("Pages were not built ahead: %s", error)
            connection.close()
            done = draft


def _paths(snapshot: Snapshot) -> Iterator[str]:
    """Cards come first, as they are cheap and all ask within seconds."""
    cards = cards_of(snapshot)
    if cards.teams_report:
        yield from (reverse("phones:team", args=[token]) for token in cards.teams)
    yield from (reverse("public:team", args=[snapshot.event.slug, team]) for team in snapshot.active)
