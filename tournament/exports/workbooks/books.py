"""The workbooks that an organizer publishes: one for some standings, and one for the whole event."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournament.exports.workbooks.charts import chart_worksheets
from tournament.exports.workbooks.event_worksheets import rules_worksheet, units_worksheet
from tournament.exports.workbooks.players_worksheet import players_worksheet
from tournament.exports.workbooks.round_worksheet import reasons_worksheets, round_worksheet
from tournament.exports.workbooks.standings_worksheet import standings_worksheet
from tournament.exports.workbooks.text import file_name_part
from tournament.exports.workbooks.worksheets import Worksheet
from tournament.standings.queries.captions import standings_title
from tournament.standings.queries.charts import charted_stages
from tournament.standings.queries.group_standings import by_group
from tournament.standings.queries.standings import Standings, standings_of, unit_standings
from tournament.state.snapshot import Snapshot

SHARE_BEFORE_WRITING = 0.1
"""About the share of the time that goes by before the first worksheet is written."""


@dataclass(frozen=True)
class Workbook:
    filename: str
    content: bytes


def standings_workbook(snapshot: Snapshot, standings: Standings) -> Workbook:
    """Build the standings, then a worksheet for each round that they count, in the reader's language."""
    worksheets = [
        standings_worksheet(snapshot, standings),
        *(round_worksheet(snapshot, played, standings.group) for played in standings.rounds),
        *([players_worksheet(snapshot)] if snapshot.is_team_event else []),
        *reasons_worksheets(snapshot, standings.rounds, standings.group),
    ]
    return named_workbook(snapshot.event.name, standings_title(standings), worksheets)


def named_workbook(
    name: str, title: str, worksheets: list[Worksheet], progress: Callable[[float], None] = lambda done: None
) -> Workbook:
    content = _written(worksheets, lambda done: progress(SHARE_BEFORE_WRITING + (1 - SHARE_BEFORE_WRITING) * done))
    return Workbook(_filename(name, title), content)


def book_title(*, final: bool) -> str:
    return _("Book of results") if final else _("Book of results (provisional)")


def event_worksheets(snapshot: Snapshot, progress: Callable[[float], None] = lambda done: None) -> list[Worksheet]:
    worksheets = list(_overview(snapshot))
    for played in snapshot.rounds:
        worksheets.append(round_worksheet(snapshot, played))
        progress(played.number / len(snapshot.rounds))
    return [*worksheets, *reasons_worksheets(snapshot, snapshot.rounds), rules_worksheet(snapshot)]


def event_workbook(snapshot: Snapshot, progress: Callable[[float], None] = lambda done: None) -> Workbook:
    """Build a book of all that is published about an event. `progress` is told the share done, which rises to 1."""
    worksheets = event_worksheets(snapshot, lambda done: progress(SHARE_BEFORE_WRITING * done))
    return named_workbook(snapshot.event.name, book_title(final=snapshot.finished), worksheets, progress)


def _written(worksheets: list[Worksheet], progress: Callable[[float], None]) -> bytes:
    from tournament.exports.workbooks.writer import write_worksheets  # Only now, as openpyxl takes 20 MB.

    return write_worksheets(worksheets, progress)


def _overview(snapshot: Snapshot) -> Iterator[Worksheet]:
    yield standings_worksheet(snapshot, standings_of(snapshot))
    if snapshot.is_team_event:
        yield players_worksheet(snapshot)
    for stage in snapshot.stages:
        whole = standings_of(snapshot, stage=stage.number)
        for standings in by_group(whole):
            if standings is not whole or len(snapshot.stages) > 1:
                yield standings_worksheet(snapshot, standings, brief=True)
    if unit_standings(snapshot):
        yield units_worksheet(snapshot)
    for stage in charted_stages(snapshot):
        yield from chart_worksheets(snapshot, stage)


def _filename(name: str, title: str) -> str:
    return f"{file_name_part(name)} {file_name_part(title)}.xlsx".lstrip()
