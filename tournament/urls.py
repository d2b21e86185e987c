from django.urls import include, path

from tournament.web import health, home, rules_desk

urlpatterns = [
    path("e/<slug:slug>/", include("tournament.web.public.urls")),  # First, as nearly all requests are for these.
    path("", home.home, name="home"),
    path("health/", health.health, name="health"),
    path("", include("tournament.web.accounts.urls")),
    path("", include("tournament.web.organizer.urls")),
    path("", include("tournament.web.safekeeping.urls")),
    path("o/<slug:slug>/hall/print/", include("tournament.web.printing.urls")),
    path("desk/", rules_desk.first_game, name="rules-desk"),
    path("desk/<slug:game>/", rules_desk.rules_desk, name="rules-desk"),
    path("desk/<slug:game>/<slug:topic>/", rules_desk.rules_desk, name="rules-desk"),
    path("e/<slug:slug>/desk/", rules_desk.of_an_event, name="event-rules-desk"),
    path("k/", include("tournament.web.referee.urls")),
    path("", include("tournament.web.signup.urls")),
    path("k/", include("tournament.api.phones")),
    path("api/v1/", include("tournament.api.urls")),
]

handler400 = "tournament.web.errors.bad_request"
handler404 = "tournament.web.errors.not_found"
handler500 = "tournament.web.errors.server_error"
