"""The workbooks that an organizer publishes: one for some standings, and one for the whole event."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournament.exports.workbooks.charts import chart_pages
from tournament.exports.workbooks.event_pages import rules_page, units_page
from tournament.exports.workbooks.pages import Page
from tournament.exports.workbooks.round_page import round_page
from tournament.exports.workbooks.standings_page import standings_page
from tournament.exports.workbooks.text import file_name_part
from tournament.standings.queries.captions import standings_title
from tournament.standings.queries.group_standings import by_group
from tournament.standings.queries.standings import Standings, standings_of, unit_standings
from tournament.state.snapshot import Snapshot

DESCRIBING = 0.1
"""About the share of the time that goes by before the first sheet is written."""


@dataclass(frozen=True)
class Workbook:
    filename: str
    content: bytes


def standings_workbook(snapshot: Snapshot, standings: Standings) -> Workbook:
    """The standings, then a sheet for each round that they count, in the reader's language."""
    pages = [
        standings_page(snapshot, standings),
        *(round_page(snapshot, played, standings.group) for played in standings.rounds),
    ]
    return Workbook(_filename(snapshot, standings_title(standings)), _written(pages, lambda done: None))


def event_workbook(snapshot: Snapshot, progress: Callable[[float], None] | None = None) -> Workbook:
    """Everything that is published about an event. `progress` is told the share done, which rises to 1."""
    tell = progress or (lambda done: None)
    pages = list(_overview(snapshot))
    for played in snapshot.rounds:
        pages.append(round_page(snapshot, played))
        tell(DESCRIBING * played.number / len(snapshot.rounds))
    pages.append(rules_page(snapshot))
    content = _written(pages, lambda done: tell(DESCRIBING + (1 - DESCRIBING) * done))
    title = _("Book of results") if snapshot.finished else _("Book of results (provisional)")
    return Workbook(_filename(snapshot, title), content)


def _written(pages: list[Page], progress: Callable[[float], None]) -> bytes:
    from tournament.exports.workbooks.writer import write_pages  # Only now, as openpyxl takes 20 MB.

    return write_pages(pages, progress)


def _overview(snapshot: Snapshot) -> Iterator[Page]:
    yield standings_page(snapshot, standings_of(snapshot))
    for stage in snapshot.stages:
        whole = standings_of(snapshot, stage=stage.number)
        for standings in by_group(snapshot, whole):
            if standings is not whole or len(snapshot.stages) > 1:
                yield standings_page(snapshot, standings)
    if unit_standings(snapshot):
        yield units_page(snapshot)
    for stage in snapshot.stages:
        yield from chart_pages(snapshot, stage)


def _filename(snapshot: Snapshot, title: str) -> str:
    return f"{file_name_part(snapshot.event.name)} {file_name_part(title)}.xlsx".lstrip()
