from django.urls import path

from tournament.web.referee import pages

app_name = "referee"

urlpatterns = [
    path("r/<slug:token>/", pages.home, name="home"),
    path("t/<slug:token>/", pages.team, name="team"),
]
