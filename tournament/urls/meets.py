from django.urls import path

from tournament.meets.views import public

app_name = "meets"

urlpatterns = [
    path("", public.front, name="front"),
    path("standings/", public.people, name="standings"),
    path("units/", public.units, name="unit-standings"),
    path("screen/", public.screen, name="screen"),
    path("screen/code/", public.hall_code, name="hall-code"),
]
