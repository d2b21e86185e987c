"""The page behind the connection page's trial code."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.core import network
from tournament.hall.services.connection import note_phone
from tournament.state.access import find_event


@require_safe
@never_cache
def hello(request: HttpRequest, slug: str) -> HttpResponse:
    event = find_event(slug)
    # The laptop reaches itself through any firewall. Behind a proxy, though, every visitor seems to be local.
    from_itself = not settings.PUBLIC_URL and network.is_from_this_computer(request)
    if not from_itself:
        note_phone(event, settings.PUBLIC_URL or network.origin_of(request.build_absolute_uri()))
    return render(request, "hall/hello.html", {"event": event, "from_itself": from_itself})
