"""The log: who changed what, from what, and why."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from tournament.queries.log_wording import worded
from tournament.queries.snapshot import Snapshot
from tournament.web.listing import PAGE_SIZE
from tournament.web.organizer.base import organizer_view, page


@organizer_view
def log(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    entries = snapshot.event.log.order_by("-id")
    if "reasons" in request.GET:
        entries = entries.exclude(reason="")
    shown = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    return page(request, snapshot, "log", part=shown, entries=[worded(entry, snapshot) for entry in shown])
