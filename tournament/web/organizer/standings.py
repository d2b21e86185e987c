"""The standings, as the public sees them, within the organizer's pages."""

from django.http import HttpRequest, HttpResponse

from tournament.queries.snapshot import Snapshot
from tournament.web.lines import standings_context
from tournament.web.organizer.base import organizer_view, page


@organizer_view
def standings(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return page(request, snapshot, "standings", **standings_context(request, snapshot))
