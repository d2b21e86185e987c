from django.urls import path

from tournament.web.signup import pages

app_name = "signup"

urlpatterns = [
    path("e/<slug:slug>/sign-up/", pages.sign_up, name="form"),
    path("k/s/<slug:token>/", pages.own_sign_up, name="own"),
    path("k/s/<slug:token>/amend/", pages.amend, name="amend"),
    path("k/s/<slug:token>/cancel/", pages.cancel, name="cancel"),
    path("k/t/<slug:token>/check-in/", pages.check_self_in, name="check-in"),
]
