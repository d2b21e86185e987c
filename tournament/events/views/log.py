"""The log: who changed what, from what, and why."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from tournament.events.queries.log_text import worded
from tournament.state.snapshot import Snapshot
from tournament.web.listing import PAGE_SIZE
from tournament.web.organizer import organizer_view, page


@organizer_view
def log(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    entries = snapshot.event.log.order_by("-id")
    if "reasons" in request.GET:
        entries = entries.exclude(reason="")
    shown = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    return page(request, snapshot, "events/log.html", part=shown, entries=[worded(entry, snapshot) for entry in shown])
