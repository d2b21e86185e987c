from django.urls import path

from tournament.web.public import pages

app_name = "public"

urlpatterns = [
    path("", pages.current_round, name="round"),
]
