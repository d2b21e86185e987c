"""Turns requests into plain values. Whether the values make sense is for the services to say."""

from collections.abc import Mapping
from datetime import datetime
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import parsers, serializers
from rest_framework.exceptions import ParseError
from rest_framework.request import Request

from scoring.fields import check_known
from scoring.messages import BadInput
from tournament.core.words import translate

MAX_NESTING = 20
MAX_LIST_LENGTH = 20_000


class JSONParser(parsers.JSONParser):
    """Refuses what would exhaust memory or the stack, here or later."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            data = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise _too_deep() from None
        _check_extent(data)
        return data


def _check_extent(data: object) -> None:
    layer = [data]
    for _depth in range(MAX_NESTING):
        holders = [item.values() if isinstance(item, dict) else item for item in layer if isinstance(item, dict | list)]
        if any(len(holder) > MAX_LIST_LENGTH for holder in holders):
            raise ParseError(_("A list in a request may hold at most %(limit)s items.") % {"limit": MAX_LIST_LENGTH})
        layer = [inner for holder in holders for inner in holder]
    if layer:
        raise _too_deep()


def _too_deep() -> ParseError:
    return ParseError(_("JSON may be nested at most %(limit)s deep.") % {"limit": MAX_NESTING})


class Serializer(serializers.Serializer[Any]):
    """The shape of some JSON, for parsing it and for describing it in OpenAPI. Any other field is refused."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            try:
                check_known(data, list(self.fields))
            except BadInput as refusal:
                # As the framework's own error, it gains the path to the object that holds the field.
                raise serializers.ValidationError({refusal.field or "": [translate(refusal.message)]}) from None
        return super().to_internal_value(data)


class OpenSerializer(Serializer):
    """Hands on the fields that it lacks as `rest`, for a game to read or refuse."""

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return super().to_internal_value(data)
        own = super().to_internal_value({key: value for key, value in data.items() if key in self.fields})
        return {**own, "rest": {key: value for key, value in data.items() if key not in self.fields}}


class ReasonSerializer(Serializer):
    reason = serializers.CharField(allow_blank=True, default="", help_text="Kept in the log.")


class PreviewQuery(Serializer):
    preview = serializers.BooleanField(default=False, help_text="Save nothing, and say what would happen.")


class MomentField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        try:
            return super().enforce_timezone(value)
        except OverflowError:  # DRF catches it only for a time that names its zone.
            self.fail("overflow")


def text(**options: Any) -> serializers.CharField:
    """Text that may be empty or left out."""
    return serializers.CharField(allow_blank=True, required=False, **options)


def numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def body(request: Request, shape: type[Serializer], **options: Any) -> Any:
    """Parse the request's body. Any write may carry a `reason`, even one that has no use for it."""
    data = request.data
    if isinstance(data, dict) and "reason" in data and "reason" not in shape().fields:
        data = {key: value for key, value in data.items() if key != "reason"}
    return _parsed(shape(data=data, **options))


def query(request: Request, shape: type[Serializer]) -> Any:
    """Parse the request's query parameters. Any route takes `lang`, and a DELETE's `reason` may be in its body."""
    given: dict[str, Any] = {key: value for key, value in request.query_params.items() if key != "lang"}
    if request.method == "DELETE":
        reason = given.pop("reason", "")
        if "reason" in shape().fields:
            given["reason"] = reason or body(request, ReasonSerializer)["reason"]
    return _parsed(shape(data=given))


def _parsed(serializer: serializers.BaseSerializer[Any]) -> Any:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
