"""Every refusal leaves the API in one shape: {"detail": a sentence, "field": the input at fault, if one is}."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from scoring.messages import Refusal, excerpt
from tournament.core.refusals import status_of
from tournament.core.words import translate
from tournament.web.api_parsing import Serializer

MOST_PROBLEMS_NAMED = 5


class RefusalSerializer(Serializer):
    detail = serializers.CharField()
    field = serializers.CharField(allow_null=True, required=False)


def refused(refusal: Refusal, **more: object) -> Response:
    return Response({"detail": translate(refusal.message), "field": refusal.field, **more}, status_of(refusal))


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return refused(error)
    if isinstance(error, ValidationError):
        problems = list(islice(_problems(error.detail), MOST_PROBLEMS_NAMED))
        detail = " ".join(excerpt(f"{path}: {problem}" if path else problem, 200) for path, problem in problems)
        return Response({"detail": detail, "field": excerpt(problems[0][0]) or None}, 400)
    return exception_handler(error, context)


def _problems(detail: object, path: str = "") -> Iterator[tuple[str, str]]:
    """Flattens nested errors into pairs such as ("3.players.0.name", "This field is required.")."""
    if isinstance(detail, str):
        yield path, detail
    elif isinstance(detail, dict | list):
        for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
            unnamed = key == api_settings.NON_FIELD_ERRORS_KEY or (isinstance(detail, list) and isinstance(inner, str))
            yield from _problems(inner, path if unnamed else f"{path}.{key}".lstrip("."))
