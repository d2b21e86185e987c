import tracemalloc

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path

from tournament import urls


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


def start_tracing(request: HttpRequest) -> HttpResponse:
    tracemalloc.start()
    return HttpResponse()


def stop_tracing(request: HttpRequest) -> HttpResponse:
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return JsonResponse({"peak": peak})


# First in the list, so that the empty view pays for no search through the routes.
urlpatterns = [
    path("probe/empty/", empty),
    path("probe/start-tracing/", start_tracing),
    path("probe/stop-tracing/", stop_tracing),
    *urls.urlpatterns,
]
