from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tournament.models import Referee, Team


def home(request: HttpRequest, token: str) -> HttpResponse:
    return redirect(f"/e/{get_object_or_404(Referee, token=token).event.slug}/")


def team(request: HttpRequest, token: str) -> HttpResponse:
    return redirect(f"/e/{get_object_or_404(Team, token=token).event.slug}/")
