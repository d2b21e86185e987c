"""The rules desk: no login, and nothing stored."""

from collections.abc import Mapping

from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.fields import check_known
from scoring.messages import Message
from tournament.core.words import translate
from tournament.rules_desk.queries import find_game, find_question, find_rule_book
from tournament.web.api import described
from tournament.web.api_parsing import OpenSerializer, body, text


class QuestionSerializer(OpenSerializer):
    """Beside these, the question's own keys, as docs/rules-desk.md describes."""

    preset = text(allow_null=True, help_text="By default the game's first.")
    event = serializers.SlugField(required=False, allow_blank=True, help_text="Use this event's rules instead.")


class RulesDesk(APIView):
    authentication_classes = []

    @described("ask_rules_desk", takes=QuestionSerializer, gives=OpenApiTypes.OBJECT)
    def post(self, request: Request, game: str, question: str) -> Response:
        """Every answer has its `reason` in words, and its `basis`: the level and the rules that it took."""
        played = find_game(game)
        asked, given = find_question(played, question), body(request, QuestionSerializer)
        check_known(given["rest"], [*asked.keys, *QuestionSerializer().fields])
        book = find_rule_book(played, preset=given.get("preset") or "", event=given.get("event", ""))
        answer = asked.answer(given["rest"], book.rules)
        return Response(_translated({**answer, "basis": book.cited(answer.get("level"))}))


def _translated(value: object) -> object:
    if isinstance(value, Message):
        return translate(value)
    if isinstance(value, Mapping):
        return {key: _translated(inner) for key, inner in value.items()}
    return list(map(_translated, value)) if isinstance(value, list | tuple) else value
