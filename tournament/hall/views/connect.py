"""Getting the hall's phones connected."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from tournament.core import network
from tournament.exports.views.print_registry import PRINT_OUTS
from tournament.hall.queries.connection import connection_of
from tournament.hall.services.connection import check_may_switch, choose_address, switch_hall
from tournament.hall.services.printed_codes import forget_printed
from tournament.models import User
from tournament.state.snapshot import Snapshot
from tournament.web.organizer import actor_of, organizer_view, page


def connection_context(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """Return the context of `hall/outdated_codes.html`."""
    connection = connection_of(request, snapshot.event)
    keys = {codes.print_out for codes in connection.outdated_codes if connection.origin}
    reprints = [one for one in PRINT_OUTS if one.key in keys and not one.obstacle(snapshot)]
    return {"connection": connection, "reprints": reprints}


@organizer_view
def connect(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    event = snapshot.event
    if request.method == "POST":
        choose_address(event, actor_of(request), request.POST.get("address", ""))
        return redirect("organizer:connect", event.slug)
    context = connection_context(request, snapshot)
    trial = context["connection"].origin + reverse("public:hello", args=[event.slug])
    return page(request, snapshot, "hall/connect.html", trial=trial, **context)


@login_required
@require_http_methods(["GET", "POST"])
def switch(request: HttpRequest) -> HttpResponse:
    """Turn the switch, or show it on a page that needs no event, to which the Windows program's window leads."""
    if request.method == "GET":
        check_may_switch(cast(User, request.user))
        if not network.has_hall_switch():
            return redirect("home")
        context = {"is_open": network.serves_the_hall(), "address": network.hall_address()}
        return render(request, "hall/switch_page.html", context)
    is_open, back = request.POST.get("open") == "yes", request.POST.get("next", "")
    switch_hall(cast(User, request.user), is_open=is_open, asked_from=request.META["REMOTE_ADDR"])
    if is_open:
        messages.success(request, _("Touyou is open to the hall. If the firewall asks, allow it. Then try a phone."))
    else:
        messages.success(request, _("Touyou is closed to the hall. Only this computer can reach it."))
    return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "home")


@require_POST
@organizer_view
def codes_replaced(request: HttpRequest, snapshot: Snapshot) -> HttpResponse:
    forget_printed(snapshot.event, actor_of(request), request.POST.getlist("address"))
    messages.success(request, _("Noted: the old codes have been replaced."))
    return redirect("organizer:console", snapshot.event.slug)
