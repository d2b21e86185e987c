"""For whatever watches the server: 200 once the database answers."""

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.models import Event


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Event.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
    return HttpResponse("OK\n", content_type="text/plain")
