"""What static/js/referee/ talks to, behind each private link. It is no part of the public API."""

from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.limits import MAX_ROUNDS, MAX_TEAMS
from tournament.core.refusals import Forbidden, UnreadableEvent
from tournament.models import Referee, Team
from tournament.results.api import news
from tournament.results.queries.cards import cards_of
from tournament.results.services import reports
from tournament.state import access
from tournament.state.cache import snapshot_of
from tournament.state.records import TableInfo
from tournament.web.api_errors import refused
from tournament.web.api_parsing import OpenSerializer, ReasonSerializer, body, numbers
from tournament.web.kept_pages import snapshot_for
from tournament.web.page_dependencies import KeptView, Watch, kept_views


class SeenTableSerializer(OpenSerializer):
    """A phone may send the table back whole, as some release served it. No result is refused for that."""

    id = serializers.IntegerField()
    round = serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS)
    number = serializers.IntegerField(min_value=1, max_value=MAX_TEAMS)
    teams = numbers()
    revision = serializers.IntegerField(min_value=0)


class IncomingReportSerializer(ReasonSerializer):
    key = serializers.RegexField(f"^{news.KEY}$")
    follows = serializers.RegexField(f"^{news.KEY}$", allow_blank=True, default="")
    table = SeenTableSerializer()
    sheet = serializers.DictField(allow_null=True)


class Phone(APIView):
    """The link is the whole login: no cookie is read, so there is no CSRF token to go stale in a waiting entry."""

    authentication_classes = ()
    schema = None

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if isinstance(exc, UnreadableEvent):
            response.status_code = 503  # A phone gives up on a refused result, and this one must be sent again.
        return response

    def get(self, request: Request, kind: str, token: str, slug: str | None = None) -> Response:
        """Answer the polls that the page cache leaves: for another division, or to be refused."""
        reporter = _reporter(kind, token, slug)
        followed = news.followed_reports(request.query_params, reporter.event)
        snapshot = snapshot_of(reporter.event.slug)
        if isinstance(reporter, Team):
            return Response(news.news(snapshot, reporter.number, followed))
        try:
            access.check_card(reporter, reporter.event)
        except Forbidden as refusal:
            return refused(refusal, receipts=news.receipts(snapshot, followed))
        return Response(news.news(snapshot, reporter, followed))

    def post(self, request: Request, kind: str, token: str, slug: str | None = None) -> Response:
        reporter, given = _reporter(kind, token, slug), body(request, IncomingReportSerializer)
        table = given["table"]
        seen = TableInfo(table["id"], table["round"], table["number"], tuple(table["teams"]), table["revision"])
        incoming = reports.IncomingReport(**{**given, "table": seen})
        if isinstance(reporter, Referee):
            return Response(news.receipt(reports.report_as_referee(reporter, incoming)))
        return Response(news.receipt(reports.report_as_team(reporter, incoming)))


def _reporter(kind: str, token: str, slug: str | None) -> Referee | Team:
    return access.card_in_division(token, slug) if kind == "referee" else access.team_by_token(token)


def _watch(kind: str, token: str, query: str) -> Watch:
    slug = access.slug_of_card(Referee if kind == "referee" else Team, token)
    return Watch(slug, partial(news.state, token=token))


def _poll(request: HttpRequest, kind: str, token: str) -> HttpResponse:
    """Answer as `Phone.get` does, in a tenth of the time, as every card asks when a round is published."""
    snapshot = snapshot_for(request)
    if followed := news.followed_reports(request.GET, snapshot.event):
        snapshot = snapshot_of(snapshot.event.slug)
    cards = cards_of(snapshot)
    reporter = cards.referees.get(token) if kind == "referee" else cards.teams.get(token)
    if reporter is None:
        raise access.wrong_link()
    return JsonResponse(news.news(snapshot, reporter, followed), json_dumps_params={"ensure_ascii": False})


_phone, _in_division = (never_cache(gzip_page(Phone.as_view())) for _route in range(2))
kept_views[_phone] = KeptView(_watch, _poll, cache_control="private, no-store")

app_name = "phones"
urlpatterns = [
    path("r/<slug:token>/entries/", _phone, {"kind": "referee"}, name="referee"),
    path("r/<slug:token>/in/<slug:slug>/entries/", _in_division, {"kind": "referee"}, name="division"),
    path("t/<slug:token>/entries/", _phone, {"kind": "team"}, name="team"),
]
