from django.urls import path

from tournament.results.views import phone

app_name = "referee"

urlpatterns = [
    path("r/<slug:token>/", phone.home, name="home"),
    path("t/<slug:token>/", phone.team, name="team"),
]
