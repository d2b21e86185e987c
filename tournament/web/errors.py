"""What people see when a page cannot be given or a step cannot be taken."""

import sys
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from scoring.messages import Refusal
from tournament.core import disk
from tournament.core.refusals import Forbidden, UnreadableEvent, status_of
from tournament.core.words import translate


class RefusalMiddleware:
    """Shows refusals that no form caught: a button's on the page it was pressed on, any other on a page of its own."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return disk_full(request) if disk.is_full(error) else None
        no_way_back = isinstance(error, Forbidden | UnreadableEvent)
        if not no_way_back and _from_an_organizers_button(request):
            messages.error(request, translate(error.message))
            return redirect(request.headers["Referer"])
        route = request.resolver_match
        if no_way_back or not (route and request.path.startswith("/o/")):
            return explained(request, translate(error.message), status_of(error))
        # Most likely another organizer has taken back the round, or removed the team, that this page showed.
        console = reverse("organizer:console", args=[route.kwargs["slug"]])
        if "HX-Request" in request.headers:
            messages.error(request, translate(error.message))
            return HttpResponse(headers={"HX-Redirect": console})
        return explained(request, translate(error.message), status_of(error), console)


def _from_an_organizers_button(request: HttpRequest) -> bool:
    from_our_page = url_has_allowed_host_and_scheme(request.headers.get("Referer"), request.get_host())
    return request.method == "POST" and from_our_page and request.user.is_authenticated


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("That page had expired, so nothing was saved. Go back, reload it and try again, with cookies allowed.")
    return explained(request, text, 403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explained(request, _("The request was too large, damaged, or meant for another address."), 400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explained(request, _("There is nothing at this address. Check the link or scan the code again."), 404)


def server_error(request: HttpRequest) -> HttpResponse:
    if disk.is_full(sys.exception()):  # Met outside a view, as when a session is saved.
        return disk_full(request)
    text = _(
        "Something went wrong on the server. Saved results are safe. The cause is in errors.log in the data folder."
    )
    return explained(request, text, 500)


def disk_full(request: HttpRequest) -> HttpResponse:
    text = _(
        "The server's disk is full, so this was not saved. Everything saved before is safe. "
        "Free some space on that computer, then go back and send it again."
    )
    return explained(request, text, 507)


def explained(request: HttpRequest, text: str, status: int, console: str = "") -> HttpResponse:
    if request.path.startswith("/api/") or request.content_type == "application/json":
        return JsonResponse({"detail": text}, status=status, json_dumps_params={"ensure_ascii": False})
    # Rendered without the session or the database, either of which may be what failed.
    return HttpResponse(
        render_to_string("refused.html", {"text": text, "console": console, "request": request}), status=status
    )
