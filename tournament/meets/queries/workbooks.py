"""A meet's totals as a workbook, and its one book of results."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.points import from_thousandths
from tournament.core import words
from tournament.core.words import in_a_row
from tournament.exports.workbooks.books import Workbook, book_title, event_worksheets, named_workbook
from tournament.exports.workbooks.columns import if_any, signature_line
from tournament.exports.workbooks.worksheets import Column, Worksheet
from tournament.meets.queries.meets import events_of, meet_of
from tournament.meets.queries.totals import Total, Totals, totals_of
from tournament.models import Meet
from tournament.state.cache import snapshot_of
from tournament.state.halls import short_name
from tournament.state.snapshot import Snapshot


def totals_workbook(meet: Meet, totals: Totals) -> Workbook:
    return named_workbook(meet.name, _("Overall standings"), list(_totals_worksheets(meet, totals)))


def meet_workbook(of_any_event: Snapshot, progress: Callable[[float], None]) -> Workbook:
    """Build the totals, then all that each event's own book holds."""
    meet = meet_of(of_any_event.event)
    totals = totals_of(meet)
    worksheets = list(_totals_worksheets(meet, totals))
    for snapshot in (snapshot_of(event.slug) for event in events_of(meet)):
        worksheets += _of_event(meet, snapshot) if snapshot.rounds else []
    return named_workbook(meet.name, book_title(final=totals.final), worksheets, progress)


def how_counted(meet: Meet) -> list[str]:
    sentences = [
        _("A finished event gives these points, from first place down: %(points)s.")
        % {"points": in_a_row(meet.place_points)},
        _("Those who share a rank share its points."),
    ]
    return sentences + ([_("Each person's best %(count)s events count.") % {"count": meet.best}] if meet.best else [])


def _of_event(meet: Meet, snapshot: Snapshot) -> list[Worksheet]:
    name = short_name(meet, snapshot.event)[-12:]  # Excel cuts a tab's name short, and the rest must still show.
    with words.wording(get_language() or "", singles=lambda: snapshot.team_size == 1):
        return [replace(one, tab=f"{name} {one.tab}") for one in event_worksheets(snapshot)]


def _totals_worksheets(meet: Meet, totals: Totals) -> Iterator[Worksheet]:
    def worksheet(title: str, heading: str, rows: Sequence[tuple[int, Total]]) -> Worksheet:
        columns = [
            Column(_("Rank"), [rank for rank, _total in rows], strong=True),
            Column(heading, [total.name for _rank, total in rows], prose=True),
            *if_any(_("Unit"), [total.unit for _rank, total in rows], prose=True),
            Column(_("Points"), [from_thousandths(total.points) for _rank, total in rows], strong=True),
        ]
        for event in totals.events:
            amounts = (total.by_event.get(event.slug) for _rank, total in rows)
            columns.append(Column(short_name(meet, event), [one and from_thousandths(one) for one in amounts]))
        details = "" if totals.final else _("Provisional")
        return Worksheet(title, meet.name, title, details, columns, how_counted(meet), signature_line(), key_columns=2)

    yield worksheet(_("Individual totals"), _("Player's name"), totals.people)
    if totals.units:
        yield worksheet(_("Unit totals"), _("Unit"), totals.units)
