"""The chief referee's page: make any ruling, and revoke it."""

from django.http import HttpRequest, HttpResponse

from tournament.queries.snapshot import Snapshot
from tournament.web.organizer.base import organizer_view, page


@organizer_view
def rulings(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    return page(request, snapshot, "not_yet", title="")
