from django.urls import path

from tournament.web.referee import pages

app_name = "referee"

urlpatterns = [
    path("r/<str:token>/", pages.home, name="home"),
    path("t/<str:token>/", pages.team, name="team"),
]
