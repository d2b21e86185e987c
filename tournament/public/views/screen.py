"""The big screen."""

import re

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from tournament.hall.queries.connection import origin_for_phones
from tournament.models import Stamp
from tournament.pairing.queries.progress import round_in_play
from tournament.public.views.pages import public_page
from tournament.public.views.slides import ScreenOptions, ScreenView, slides_for
from tournament.state.access import find_event
from tournament.state.snapshot import Snapshot
from tournament.web.forms import number_in
from tournament.web.kept_pages import snapshot_for
from tournament.web.page_dependencies import cached_until_changed


@cached_until_changed(Stamp.PLAY, Stamp.RESULTS, Stamp.NOTICES)
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    return screen_page(request, snapshot_for(request))


def screen_page(request: HttpRequest, snapshot: Snapshot, **more: object) -> HttpResponse:
    wish = _screen_options(request.GET)
    views = [view for view in ScreenView if view is not ScreenView.MATCHES or snapshot.is_team_event]
    context = {"slides": slides_for(snapshot, wish), "wish": wish, "views": views, **more}
    return public_page(request, "public/screen.html", snapshot, {**context, "awaited": round_in_play(snapshot)})


@require_safe
@never_cache
def hall_code(request: HttpRequest, slug: str) -> HttpResponse:
    return code_leading_to(request, reverse("public:round", args=[find_event(slug).slug]))


def code_leading_to(request: HttpRequest, path: str) -> HttpResponse:
    """Show the hall's QR code. It is apart from the screen's page, as the address can change while no stamp does."""
    origin = origin_for_phones(request)
    return render(request, "public/screen/hall_code.html", {"link": origin and origin + path})


def _screen_options(query: QueryDict) -> ScreenOptions:
    view, letters = query.get("view", ""), query.get("letters", "").upper()
    if view and view not in list(ScreenView):
        raise BadInput(
            _("The screen has no view “%(given)s”. Choose from %(views)s."),
            given=excerpt(view),
            views=[one.value for one in ScreenView],
        )
    if letters and not (re.fullmatch("[A-Z]-[A-Z]", letters) and letters[0] <= letters[2]):
        raise BadInput(_("“%(given)s” is not a range of letters such as A-L."), given=excerpt(letters))
    return ScreenOptions(
        ScreenView(view) if view else None, number_in(query, "part") or 0, (letters[0], letters[2]) if letters else None
    )
