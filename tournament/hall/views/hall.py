"""The way to everything that serves the hall on match day."""

from django.http import HttpRequest, HttpResponse

from tournament.state.snapshot import Snapshot
from tournament.web.organizer import organizer_view, page


@organizer_view
def hall(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return page(request, snapshot, "hall/hall.html")
