from django.urls import path

from tournament.matches.views import own_line_up
from tournament.results.views import phone

app_name = "referee"

urlpatterns = [
    path("r/<slug:token>/", phone.home, name="home"),
    path("r/<slug:token>/in/<slug:slug>/", phone.home, name="division"),
    path("t/<slug:token>/", phone.team, name="team"),
    path("t/<slug:token>/line-up/", own_line_up, name="line-up"),
]
