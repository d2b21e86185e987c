"""The list of print-outs, and the page that shows any one of them."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.core.network import is_private_to_this_computer
from tournament.exports.views.print_registry import PRINT_OUTS, Moment, PrintOut
from tournament.hall.services.printed_codes import note_printed
from tournament.state.changes import raise_if_blocked
from tournament.state.snapshot import Snapshot
from tournament.web.organizer import organizer_view


@organizer_view
def index(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    now = Moment.AFTER if snapshot.finished else Moment.EACH_ROUND if snapshot.rounds else Moment.BEFORE
    groups = [
        (
            moment,
            [(each, each.obstacle(snapshot)) for each in PRINT_OUTS if each.moment is moment and each.suits(snapshot)],
        )
        for moment in sorted(Moment, key=lambda moment: moment is not now)
    ]
    return render(
        request, "exports/printing/index.html", {"snapshot": snapshot, "event": snapshot.event, "groups": groups}
    )


@organizer_view
def show(request: HttpRequest, snapshot: Snapshot, print_out: PrintOut) -> HttpResponse:
    raise_if_blocked(print_out.obstacle(snapshot))
    contents = print_out.contents(request, snapshot)
    if contents.link:
        note_printed(snapshot.event, print_out.key, contents.link, whole=contents.whole)
    context = {
        "snapshot": snapshot,
        "event": snapshot.event,
        "print_out": print_out,
        "items": Paginator(contents.items, print_out.batch).get_page(request.GET.get("page")),
        "codes_unreachable": is_private_to_this_computer(contents.link),
        **contents.context,
    }
    return render(request, print_out.template, context)
