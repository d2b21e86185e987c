from django.urls import include, path

from tournament.events.views import home
from tournament.hall.views import connect
from tournament.rules_desk import views as rules_desk
from tournament.web import health

urlpatterns = [
    # These two first, as nearly all requests are for them.
    path("e/<slug:slug>/", include("tournament.urls.public")),
    path("k/", include("tournament.results.api.phones")),
    path("", home.home, name="home"),
    path("m/<slug:meet>/", include("tournament.urls.meets")),
    path("health/", health.health, name="health"),
    path("hall/", connect.switch, name="hall-switch"),
    path("", include("tournament.urls.accounts")),
    path("", include("tournament.urls.organizer")),
    path("", include("tournament.urls.backups")),
    path("o/<slug:slug>/hall/print/", include("tournament.urls.printing")),
    path("desk/", rules_desk.first_game, name="rules-desk"),
    path("desk/<slug:game>/", rules_desk.rules_desk, name="rules-desk"),
    path("desk/<slug:game>/<slug:topic>/", rules_desk.rules_desk, name="rules-desk"),
    path("e/<slug:slug>/desk/", rules_desk.of_an_event, name="event-rules-desk"),
    path("k/", include("tournament.urls.referee")),
    path("", include("tournament.urls.signup")),
    path("api/v1/", include("tournament.urls.api")),
]

handler400 = "tournament.web.errors.bad_request"
handler404 = "tournament.web.errors.not_found"
handler500 = "tournament.web.errors.server_error"
