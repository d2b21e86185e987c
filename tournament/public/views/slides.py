"""What the big screen shows at each point of an event. The browser cuts each slide into pages that fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournament.pairing.queries.progress import round_in_play
from tournament.pairing.queries.seats_by_name import places_by_name
from tournament.standings.queries.captions import how_placed, seat_name
from tournament.standings.queries.charts import Chart, charts_of
from tournament.standings.queries.group_standings import by_group
from tournament.standings.queries.next_stage import planned_stage
from tournament.standings.queries.standings import Standings, standings_of, unit_standings
from tournament.standings.queries.winners import prize_lists
from tournament.standings.views.rows import standing_line, table_line
from tournament.state.records import TableInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.queries import PartnerLine, partner_lines

ROWS_IN_A_PART = 720
"""A longer list is sent in parts, which the screen asks for in turn."""
LEADERS = 20
"""How much of the standings takes turns with the clock during play."""
WIDEST_CROSS_TABLE = 12
"""In teams. A larger one cannot be read from the hall."""
MOST_SERIES_NAMED = 24
MOST_TABLES_REVEALED = 64
"""A larger draw is shown only when asked for, as it would keep the hall waiting for the list by name."""
MOST_CHARTS = 26
"""One for each group. The early rounds of a very large knock-out would take too long to go round."""
MOST_CHARTS_ASKED_FOR = 64


class ScreenView(StrEnum):
    ENTRIES = "entries"
    DRAW = "draw"
    TABLES = "tables"
    CLOCK = "clock"
    OUT = "out"
    STANDINGS = "standings"
    PRIZES = "prizes"
    ANNOUNCEMENTS = "announcements"
    CODE = "code"
    CHART = "chart"
    UNITS = "units"
    PARTNERS = "partners"
    MATCHES = "matches"

    @property
    def key(self) -> str:
        """Return the key that is pressed to show this view."""
        return "123456789bupm"[list(ScreenView).index(self)]

    @property
    def label(self) -> str:
        return str(_LABELS[self])


_LABELS = {
    ScreenView.ENTRIES: _("Entry list"),
    ScreenView.DRAW: _("The draw"),
    ScreenView.TABLES: _("Find your table"),
    ScreenView.CLOCK: _("Clock"),
    ScreenView.OUT: _("Tables still out"),
    ScreenView.STANDINGS: _("Standings"),
    ScreenView.PRIZES: _("Prize winners"),
    ScreenView.ANNOUNCEMENTS: _("Announcements"),
    ScreenView.CODE: _("QR code"),
    ScreenView.CHART: _("Bracket or cross table"),
    ScreenView.PARTNERS: _("Partners by lot"),
    ScreenView.MATCHES: _("Running scores"),
    ScreenView.UNITS: _("Unit standings"),
}


@dataclass(frozen=True)
class ScreenOptions:
    """What the screen's address asks for."""

    view: ScreenView | None = None
    part: int = 0
    letters: tuple[str, str] | None = None
    """The first and last initial of the names to list, for a hall with several screens."""


@dataclass(frozen=True)
class Slide:
    view: ScreenView
    rows: Sequence[Any] = ()
    parts: int = 1
    standings: Standings | None = None
    chart: Chart | None = None

    @property
    def template(self) -> str:
        return f"public/screen/{self.view}.html"


def slides_for(snapshot: Snapshot, wish: ScreenOptions) -> list[Slide]:
    views = [wish.view] if wish.view else views_now(snapshot)
    return [slide for view in views for slide in _slides(snapshot, view, wish)] or [Slide(views[0])]


def views_now(snapshot: Snapshot) -> list[ScreenView]:
    """Return the views that the hall wants at this point of the event."""
    current, clock = snapshot.current, snapshot.clock
    if current is None:
        before_the_draw = ScreenView.PARTNERS if snapshot.draws_partners else ScreenView.ENTRIES
        return [ScreenView.DRAW if snapshot.event.drawn_at else before_the_draw]
    if snapshot.finished and standings_of(snapshot).prize_winners:
        return [ScreenView.PRIZES]
    standing = [ScreenView.STANDINGS] if snapshot.complete_rounds else []
    if _charts(snapshot, asked_for=False):
        in_place_of_standings = snapshot.stage.format.eliminates and not snapshot.finished
        standing = [ScreenView.CHART] if in_place_of_standings else [*standing, ScreenView.CHART]
    if clock is None:
        return standing or [ScreenView.STANDINGS]
    timed = [ScreenView.CLOCK] if clock.started else []
    # A forfeit may be entered while people are still looking for their seats.
    if not any(table.verdict and table.verdict.shows_play for table in current.tables):
        reveals = current.arrangement.style.drawn and len(current.tables) <= MOST_TABLES_REVEALED
        return [*(timed or [ScreenView.DRAW] * reveals), ScreenView.TABLES]
    return [*timed, *[ScreenView.MATCHES] * snapshot.is_team_event, ScreenView.OUT, *standing]


def _slides(snapshot: Snapshot, view: ScreenView, wish: ScreenOptions) -> list[Slide]:
    if view is ScreenView.CHART:
        return [Slide(view, chart=chart) for chart in _charts(snapshot, asked_for=bool(wish.view))]
    if view not in (ScreenView.STANDINGS, ScreenView.PRIZES):
        return [Slide(view, *_part(_rows(snapshot, view, wish), wish.part))]
    # Half a round's results would put whoever finished early on top.
    standings = standings_of(snapshot, snapshot.complete_rounds)
    if not standings.rounds or (view is ScreenView.PRIZES and not (standings.final and standings.prize_of)):
        return [Slide(view)]
    lists = prize_lists(snapshot) if view is ScreenView.PRIZES else by_group(standings)
    if not standings.final:  # The hall is following the groups, and not those who went out before them.
        lists = [one for one in lists if one.group is not None] or lists
    return [_ranked(snapshot, view, wish, one) for one in lists]


def _ranked(snapshot: Snapshot, view: ScreenView, wish: ScreenOptions, standings: Standings) -> Slide:
    leaders_only = view is ScreenView.STANDINGS and snapshot.clock and not wish.view
    rows, parts = _part(standings.rows[:LEADERS] if leaders_only else standings.rows, wish.part)
    lines = [standing_line(snapshot, standings, row) for row in rows]
    placed = how_placed(snapshot, standings)
    in_bracket = [placed.get(row.team) if standings.stage_of[row.team].format.eliminates else None for row in rows]
    return Slide(view, list(zip(lines, in_bracket, strict=True)), parts, standings)


def _charts(snapshot: Snapshot, *, asked_for: bool) -> list[Chart]:
    """Return the charts that can be read from the hall. Of a bracket in parts, the parts being played.

    A planned bracket joins them unasked in the last round before it.
    """
    stages, planned = [snapshot.stage], planned_stage(snapshot)
    if planned and (asked_for or len(snapshot.rounds) >= snapshot.planned_rounds):
        stages.append(planned[0])
    shown = []
    for stage in stages:
        charts = charts_of(snapshot, stage)
        parts = [chart for chart in charts if chart.part and chart.part.current]
        shown += [chart for chart in charts if chart.cross and len(chart.cross.rows) <= WIDEST_CROSS_TABLE]
        shown += parts if len(parts) <= (MOST_CHARTS_ASKED_FOR if asked_for else MOST_CHARTS) else []
    return shown


def _still_out(snapshot: Snapshot, tables: Sequence[TableInfo]) -> Sequence[object]:
    """A few series are shown with their teams and running scores. Many would take too many pages."""
    if len(tables) <= MOST_SERIES_NAMED and any(table.verdict and table.verdict.games for table in tables):
        return [table_line(snapshot, table) for table in tables]
    return tables


def _rows(snapshot: Snapshot, view: ScreenView, wish: ScreenOptions) -> Sequence[Any]:
    playing = [snapshot.teams[team] for team in snapshot.active]
    current, awaited = snapshot.current, round_in_play(snapshot)
    match view:
        case ScreenView.ENTRIES:
            return playing
        case ScreenView.PARTNERS:
            return _partners(snapshot)
        case ScreenView.DRAW if current and current.arrangement.style.drawn:
            tables = [(table.number, [snapshot.teams[team] for team in table.teams]) for table in current.matches]
            return [*tables, *((None, [snapshot.teams[team]]) for team in current.byes)]
        case ScreenView.DRAW:
            return sorted((team for team in playing if team.lot), key=lambda team: team.lot or 0)
        case ScreenView.TABLES if current:
            places = places_by_name(snapshot, current)
            listed = (one for one in places if not wish.letters or wish.letters[0] <= one.initial <= wish.letters[1])
            return [(one, seat_name(current.table_of.get(one.team.number), one.team.number)) for one in listed]
        case ScreenView.MATCHES if current:
            return [table_line(snapshot, match) for match in current.team_matches]
        case ScreenView.UNITS if current:
            return unit_standings(snapshot)
        case ScreenView.OUT if awaited:
            return _still_out(snapshot, awaited.still_out)
        case ScreenView.ANNOUNCEMENTS:
            return snapshot.notices.announcements
    return ()


def _partners(snapshot: Snapshot) -> list[PartnerLine]:
    """List those who wait, by the numbers that the draw will use, or else the teams of the latest draw."""
    lines = partner_lines(snapshot.event)
    if waiting := [line for line in lines if not line.team]:
        return waiting
    latest = {line.team: line for line in lines if line.team and line.seed == lines[-1].seed}
    return [
        replace(line, name=snapshot.teams[team].label, unit=snapshot.teams[team].unit)
        for team, line in latest.items()
        if team in snapshot.teams
    ]


def _part(rows: Sequence[Any], turn: int) -> tuple[Sequence[Any], int]:
    parts = max(1, math.ceil(len(rows) / ROWS_IN_A_PART))
    start = turn % parts * ROWS_IN_A_PART
    return rows[start : start + ROWS_IN_A_PART], parts
