from django.urls import path

from tournament.signup.views import public

app_name = "signup"

urlpatterns = [
    path("e/<slug:slug>/sign-up/", public.sign_up, name="form"),
    path("k/s/<slug:token>/", public.own_sign_up, name="own"),
    path("k/s/<slug:token>/amend/", public.amend, name="amend"),
    path("k/s/<slug:token>/cancel/", public.cancel, name="cancel"),
    path("k/t/<slug:token>/check-in/", public.check_self_in, name="check-in"),
]
