from django.urls import path

from tournament.web.public import pages

app_name = "public"

urlpatterns = [
    path("", pages.current_round, name="round"),
    path("rounds/<int:number>/", pages.numbered_round, name="numbered-round"),
    path("standings/", pages.standings, name="standings"),
    path("draw/", pages.draw, name="draw"),
    path("teams/<int:team>/", pages.team_page, name="team"),
]
