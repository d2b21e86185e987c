"""The standings, as the public sees them, within the organizer's pages."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tournament.standings.views.tables import charts_context, players_context, standings_context, units_context
from tournament.state.snapshot import Snapshot
from tournament.web.organizer import organizer_view, page


@organizer_view
def standings(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    if not snapshot.teams:
        return page(request, snapshot, "organizer/not_yet.html", title=_("Standings"))
    return page(
        request,
        snapshot,
        "standings/standings.html",
        view="parts/standings.html",
        **standings_context(request, snapshot),
    )


@organizer_view
def charts(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return page(
        request, snapshot, "standings/standings.html", view="parts/charts.html", **charts_context(request, snapshot)
    )


@organizer_view
def units(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return page(
        request, snapshot, "standings/standings.html", view="parts/units.html", **units_context(request, snapshot)
    )


@organizer_view
def players(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    context = players_context(request, snapshot)
    return page(request, snapshot, "standings/standings.html", view="matches/players.html", **context)
