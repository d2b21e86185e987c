from django.urls import path

from tournament.accounts.views import invitations, sessions

app_name = "accounts"

urlpatterns = [
    path("accounts/login/", sessions.login, name="login"),
    path("accounts/logout/", sessions.logout, name="logout"),
    path("accounts/password/", sessions.password, name="password"),
    path("k/account/<slug:token>/", invitations.follow, name="invitation"),
]
