"""The front page: an organizer's own events, and for everybody the events that are being played."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournament.models import Event

PUBLIC_EVENTS_LISTED = 30


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    events = Event.objects.order_by("-created_at")
    own = Q(organizers=request.user.pk) if request.user.is_authenticated else Q(pk__in=[])
    context = {
        "own_events": events.filter(own),
        "public_events": events.exclude(own).filter(drawn_at__isnull=False)[:PUBLIC_EVENTS_LISTED],
    }
    return render(request, "home.html", context)
