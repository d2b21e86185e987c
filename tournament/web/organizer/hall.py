"""The way to everything that serves the hall on match day."""

from django.http import HttpRequest, HttpResponse

from tournament.queries.snapshot import Snapshot
from tournament.web.organizer.base import organizer_view, page


@organizer_view
def hall(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return page(request, snapshot, "hall")
