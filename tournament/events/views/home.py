"""The front page: an organizer's own events, and for everybody the events that are being played."""

from collections import Counter

from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournament.backups.queries.backups import may_restore
from tournament.models import Event, Round
from tournament.state.cache import is_readable
from tournament.web.language import is_for_singles

PUBLIC_EVENTS_LISTED = 30


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    latest = Round.objects.filter(event=OuterRef("pk"), published_at__isnull=False).order_by("-number")
    events = Event.objects.order_by("-created_at").annotate(
        team_count=Count("teams", distinct=True), latest_round=Subquery(latest.values("number")[:1])
    )
    own = Q(organizers=request.user.pk) if request.user.is_authenticated else Q(pk__in=[])
    own_events = events.filter(own)
    public_events = events.exclude(own).filter(drawn_at__isnull=False, rehearsal_of=None)[:PUBLIC_EVENTS_LISTED]
    context = {
        "own_events": own_events,
        "public_events": public_events,
        # Finding out takes a whole reading, too much for the public's list, which goes by the rules alone.
        "unreadable": [event for event in own_events if not is_readable(event)],
        # Sample contests whose link nobody used.
        "unclaimed": events.filter(organizers=None)
        if request.user.is_authenticated and may_restore(request.user)
        else (),
        # Such as an event and the copy imported from its archive.
        "shared_names": {name for name, events in Counter(event.name for event in own_events).items() if events > 1},
        "for_singles": list(filter(is_for_singles, [*own_events, *public_events])),
    }
    return render(request, "home.html", context)
