"""How large a request's body may be, and the refusal of one that is too large or did not arrive.

`startup.gateway` takes bodies in. Where it needs a decision or a refusal, it sends the request's head alone through
the middleware here, with the reason under `ARRIVAL`. Such a request never reaches a view.
"""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from http import HTTPStatus

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from scoring.messages import Refusal
from tournament.models import User
from tournament.state.access import managed_event
from tournament.web.errors import disk_full, explained

MEGABYTE = 2**20
USUAL_LIMIT = MEGABYTE
LIST_LIMIT = 32 * MEGABYTE
"""Room for a roster, or for the teams or a round's results of the largest event."""

LIST_ROUTES = {"api:teams", "api:roster", "api:results", "api:units", "organizer:import", "organizer:units"}
ARCHIVE_ROUTES = {"api:archives", "backups:import"}

ARRIVAL = "touyou.arrival"
LIMIT_HEADER = "Body-Limit"


class Arrival(Enum):
    """What the gateway has of a body. Only a whole one comes with its request."""

    WHOLE = auto()
    LARGE = auto()
    """It is over the usual limit. The answer is a refusal, or 100 with the limit in `LIMIT_HEADER`."""
    INCOMPLETE = auto()
    DISK_FULL = auto()


def refuse_unfit_bodies(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Refuse by the head alone. This runs before the CSRF check, which is the first to parse a body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        arrival, length = request.META.get(ARRIVAL), str(request.META.get("CONTENT_LENGTH", ""))
        if arrival is Arrival.INCOMPLETE:
            text = _("Only part of this arrived, so nothing was saved. Check the connection and send it again.")
            return explained(request, text, HTTPStatus.REQUEST_TIMEOUT)
        if arrival is Arrival.DISK_FULL:
            return disk_full(request)
        if arrival is not Arrival.WHOLE and length.isdecimal() and int(length) > USUAL_LIMIT:
            limit = _limit(request)
            if int(length) > (limit or USUAL_LIMIT):
                return explained(request, _too_large(limit), HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            if arrival is Arrival.LARGE:
                return HttpResponse(status=HTTPStatus.CONTINUE, headers={LIMIT_HEADER: limit})
        return get_response(request)

    return middleware


def _limit(request: HttpRequest) -> int | None:
    """Return the most that this sender may send to this route, or None if it takes more only from someone else."""
    try:
        route = resolve(request.path_info)
    except Resolver404:
        return USUAL_LIMIT
    if route.view_name in LIST_ROUTES:
        with suppress(Refusal):
            managed_event(_sender(request), route.kwargs["slug"])
            return LIST_LIMIT
        return None
    if route.view_name in ARCHIVE_ROUTES:
        # An archive is on the disk three times: as it arrived, as Django's upload, and in the database.
        room = shutil.disk_usage(tempfile.gettempdir()).free // 3
        return max(room, USUAL_LIMIT) if _sender(request).is_authenticated else None
    return USUAL_LIMIT


def _sender(request: HttpRequest) -> User | AnonymousUser:
    with suppress(AuthenticationFailed):
        if found := TokenAuthentication().authenticate(Request(request)):
            user: User = found[0]
            return user
    return request.user


def _too_large(limit: int | None) -> str:
    if limit is None:
        text = _("Only an organizer may send more than %(limit)s MB here. Sign in as one and send it again.")
    else:
        text = _("A request may hold at most %(limit)s MB.")
    return text % {"limit": (limit or USUAL_LIMIT) // MEGABYTE}
