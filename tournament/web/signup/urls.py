from django.urls import path

from tournament.web.signup import pages

app_name = "signup"

urlpatterns = [
    path("e/<slug:slug>/sign-up/", pages.sign_up, name="form"),
]
