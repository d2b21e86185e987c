"""The workbook that an organizer publishes: the standings, then a sheet for each round that they count."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournament.queries.snapshot import Memo, Snapshot
from tournament.queries.standings import Standings
from tournament.sheets.workbooks.round_page import round_page
from tournament.sheets.workbooks.standings_page import standings_page, standings_title
from tournament.sheets.workbooks.text import file_name_part
from tournament.sheets.workbooks.writer import write_pages


@dataclass(frozen=True)
class Workbook:
    filename: str
    content: bytes


def standings_workbook(snapshot: Snapshot, standings: Standings) -> Workbook:
    """In the reader's language. It is built once for each state of the event, as a whole hall may download it."""
    # A memo of their own, so that a slow workbook does not hold up the pages that share the snapshot's.
    workbooks = snapshot.live.get("workbooks", Memo)
    return workbooks.get((standings, get_language()), lambda: _build(snapshot, standings))


def _build(snapshot: Snapshot, standings: Standings) -> Workbook:
    now = timezone.localtime()
    signature = _("Compiled: %(time)s          Chief referee (signature): %(line)s") % {
        "time": f"{date_format(now)} {now:%H:%M}",
        "line": "_" * 24,
    }
    pages = [
        standings_page(snapshot, standings, signature),
        *(round_page(snapshot, played, signature, final=snapshot.finished) for played in standings.rounds),
    ]
    filename = f"{file_name_part(snapshot.event.name)} {standings_title(standings)}.xlsx".lstrip()
    return Workbook(filename, write_pages(pages))
