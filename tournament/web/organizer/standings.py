"""The standings, as the public sees them, within the organizer's pages."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tournament.queries.snapshot import Snapshot
from tournament.web.organizer.base import organizer_view, page
from tournament.web.ranks import charts_context, standings_context, units_context


@organizer_view
def standings(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    if not snapshot.teams:
        return page(request, snapshot, "not_yet", title=_("Standings"))
    return page(request, snapshot, "standings", view="parts/standings.html", **standings_context(request, snapshot))


@organizer_view
def charts(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return page(request, snapshot, "standings", view="parts/charts.html", **charts_context(request, snapshot))


@organizer_view
def units(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return page(request, snapshot, "standings", view="parts/units.html", **units_context(request, snapshot))
