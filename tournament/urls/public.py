from django.urls import path

from tournament.hall.views import hello
from tournament.public.views import pages, round_draw, screen, team

app_name = "public"

urlpatterns = [
    path("teams/<int:team>/", team.team_page, name="team"),
    path("", pages.current_round, name="round"),
    path("rounds/<int:number>/", pages.numbered_round, name="numbered-round"),
    path("rounds/<int:number>/draw/", round_draw.round_draw, name="round-draw"),
    path("standings/", pages.standings, name="standings"),
    path("standings/charts/", pages.charts, name="charts"),
    path("standings/players/", pages.players, name="player-standings"),
    path("standings/units/", pages.units, name="unit-standings"),
    path("screen/", screen.screen, name="screen"),
    path("screen/code/", screen.hall_code, name="hall-code"),
    path("hello/", hello.hello, name="hello"),
    path("draw/", pages.draw, name="draw"),
    path("partners/", pages.partners, name="partners"),
    path("rules/", pages.rules, name="rules"),
]
