"""What the big screen shows at each point of an event. The browser cuts each slide into pages that fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournament.queries.places import places_by_name
from tournament.queries.progress import round_in_play
from tournament.queries.snapshot import Snapshot
from tournament.queries.standings import Standings, standings_of
from tournament.web.lines import standing_line

ROWS_IN_A_PART = 720
"""A longer list is sent in parts, which the screen asks for in turn."""
LEADERS = 20
"""How much of the standings takes turns with the clock during play."""


class View(StrEnum):
    """In the order of their keys, from 1."""

    ENTRIES = "entries"
    DRAW = "draw"
    TABLES = "tables"
    CLOCK = "clock"
    OUT = "out"
    STANDINGS = "standings"
    PRIZES = "prizes"
    ANNOUNCEMENTS = "announcements"
    CODE = "code"

    @property
    def label(self) -> str:
        return str(_LABELS[self])


_LABELS = {
    View.ENTRIES: _("Entry list"),
    View.DRAW: _("The draw"),
    View.TABLES: _("Find your table"),
    View.CLOCK: _("Clock"),
    View.OUT: _("Tables still out"),
    View.STANDINGS: _("Standings"),
    View.PRIZES: _("Prize winners"),
    View.ANNOUNCEMENTS: _("Announcements"),
    View.CODE: _("QR code"),
}


@dataclass(frozen=True)
class Wish:
    """What the screen's address asks for."""

    view: View | None = None
    part: int = 0
    letters: tuple[str, str] | None = None
    """The first and last initial of the names to list, for a hall with several screens."""


@dataclass(frozen=True)
class Slide:
    view: View
    rows: Sequence[Any] = ()
    parts: int = 1
    standings: Standings | None = None

    @property
    def template(self) -> str:
        return f"public/screen/{self.view}.html"


def slides_for(snapshot: Snapshot, wish: Wish) -> list[Slide]:
    return [_slide(snapshot, view, wish) for view in ([wish.view] if wish.view else views_now(snapshot))]


def views_now(snapshot: Snapshot) -> list[View]:
    """What the hall wants to know at this point."""
    current, clock = snapshot.current, snapshot.clock
    if current is None:
        return [View.DRAW if snapshot.event.drawn_at else View.ENTRIES]
    if clock is None:
        return [View.PRIZES if snapshot.finished and standings_of(snapshot).prize_winners else View.STANDINGS]
    timed = [View.CLOCK] if clock.started else []
    # A forfeit may be entered while people are still looking for their seats.
    if not any(table.verdict and table.finished and not table.verdict.forfeited for table in current.tables):
        return [*timed, View.TABLES]
    return [*timed, View.OUT, *([View.STANDINGS] if snapshot.complete_rounds else [])]


def _slide(snapshot: Snapshot, view: View, wish: Wish) -> Slide:
    if view not in (View.STANDINGS, View.PRIZES):
        return Slide(view, *_part(_rows(snapshot, view, wish), wish.part))
    # Half a round's results would put whoever finished early on top.
    standings = standings_of(snapshot, snapshot.complete_rounds)
    if view is View.PRIZES:
        ranked = standings.rows[: standings.prize_winners if standings.final else 0]
    elif not standings.rounds:
        ranked = []
    else:
        ranked = standings.rows[:LEADERS] if snapshot.clock and not wish.view else standings.rows
    rows, parts = _part(ranked, wish.part)
    return Slide(view, [standing_line(snapshot, standings, row) for row in rows], parts, standings)


def _rows(snapshot: Snapshot, view: View, wish: Wish) -> Sequence[Any]:
    playing = [snapshot.teams[team] for team in snapshot.active]
    current, awaited = snapshot.current, round_in_play(snapshot)
    match view:
        case View.ENTRIES:
            return playing
        case View.DRAW:
            return sorted((team for team in playing if team.lot), key=lambda team: team.lot or 0)
        case View.TABLES if current:
            places = places_by_name(snapshot, current)
            return [one for one in places if not wish.letters or wish.letters[0] <= one.initial <= wish.letters[1]]
        case View.OUT if awaited:
            return awaited.still_out
        case View.ANNOUNCEMENTS:
            return snapshot.notices.announcements
    return ()


def _part(rows: Sequence[Any], turn: int) -> tuple[Sequence[Any], int]:
    parts = max(1, math.ceil(len(rows) / ROWS_IN_A_PART))
    start = turn % parts * ROWS_IN_A_PART
    return rows[start : start + ROWS_IN_A_PART], parts
