"""From the bytes of an archive to rows in which every value suits its column."""

import datetime
import json
import math
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO, Any

from django.db import models

from scoring.messages import BadInput, Message, Refusal, excerpt
from scoring.messages import gettext_noop as _
from tournament.backups.queries.archive import EVENT, FORMAT, SECTIONS, VERSION, Row, Section
from tournament.backups.queries.contents import SUMMARY
from tournament.backups.services.archive_upgrades import upgraded
from tournament.core.text import is_storable

MAX_NESTING = 12
# Far above any real number, and far enough below a column's end for play to go on counting.
MAX_SMALL_NUMBER, MAX_NUMBER = 1000, 1_000_000
# A moment nearer to the calendar's ends cannot be shown in every time zone.
_YEARS = range(datetime.MINYEAR + 1, datetime.MAXYEAR)

Rows = dict[int, Row]
"""By id."""


def damaged(place: str, problem: Message) -> BadInput:
    return BadInput(_("The archive is damaged at %(place)s: %(problem)s"), place=place, problem=problem, field="file")


def impossible(place: str, value: object) -> BadInput:
    given = excerpt(json.dumps(value, ensure_ascii=False, default=str), 60)
    return damaged(place, Message(_("%(given)s is not possible there."), given=given))


@contextmanager
def blamed_on(place: str) -> Iterator[None]:
    """Runs the product's own code on a part of the archive. Whatever it cannot cope with is that part's fault."""
    try:
        yield
    except Refusal as refusal:
        raise damaged(place, refusal.message) from None
    except (ArithmeticError, AttributeError, LookupError, StopIteration, TypeError, ValueError) as error:
        raise damaged(place, Message(_("it makes no sense (%(cause)s)."), cause=excerpt(repr(error), 80))) from error


def read_archive(file: IO[bytes]) -> tuple[Row, dict[str, Rows]]:
    """The event's own row, and each section's rows."""
    document = _document(file)
    _check_keys(document, ["format", "version", EVENT.name, *(section.name for section in SECTIONS)], "/")
    _check_keys(document[EVENT.name], EVENT.columns.split(), EVENT.name)
    details = {field.name: _value(field, document[EVENT.name][field.name], EVENT.name, {}) for field in EVENT.fields}
    read: dict[object, Rows] = {}
    for section in SECTIONS:
        read[section.model] = _rows(section, document.pop(section.name), read)
    return details, {section.name: read[section.model] for section in SECTIONS}


def _document(file: IO[bytes]) -> dict[str, Any]:
    content = file.read()
    try:
        document = json.loads(content, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        # The parser's words help with a damaged archive, but not with another kind of file, such as a workbook.
        if content.lstrip().startswith(b"{"):
            text = _("This file is not an event archive, or it is incomplete (%(cause)s). Download the archive again.")
            raise BadInput(text, cause=excerpt(error, 80), field="file") from None
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadInput(_("This is not an event archive. Download one from an event's settings."), field="file")
    if type(document.get("version")) is not int or not 1 <= document["version"] <= VERSION:
        raise BadInput(
            _("This archive is of version %(given)s, and this Touyou reads version %(known)s. Upgrade Touyou."),
            given=excerpt(repr(document.get("version"))),
            known=VERSION,
            field="file",
        )
    document.pop(SUMMARY, None)
    with blamed_on("/"):
        return upgraded(document)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("repeated key")
    return found


def _check_keys(given: object, keys: Collection[str], place: str) -> None:
    if not isinstance(given, dict):
        raise damaged(place, Message(_("it should be an object.")))
    if missing := [key for key in keys if key not in given]:
        raise damaged(place, Message(_("“%(keys)s” is missing."), keys=missing))
    if unknown := [excerpt(key) for key in given if key not in keys]:
        raise damaged(place, Message(_("“%(keys)s” is not known to this Touyou."), keys=unknown))


def _rows(section: Section, given: object, earlier: Mapping[object, Rows]) -> Rows:
    if not isinstance(given, list):
        raise damaged(section.name, Message(_("it should be a list.")))
    fields, keys = section.fields, ["id", *section.columns.split()]
    rows: dict[int, Row] = {}
    for position, row in enumerate(given, start=1):
        place = f"{section.name}[{position}]"
        _check_keys(row, keys, place)
        if type(row["id"]) is not int:
            raise impossible(f"{place}.id", row["id"])
        if row["id"] != position:
            raise damaged(place, Message(_("a row is missing, repeated or out of order.")))
        rows[position] = {field.name: _value(field, row[field.name], place, earlier) for field in fields}
    return rows


def _value(field: "models.Field[Any, Any]", given: Any, row: str, earlier: Mapping[object, Rows]) -> Any:
    place = f"{row}.{field.name}"
    if given is None:
        fits = field.null
    elif isinstance(field, models.DateField):
        return _moment(given, place, with_time=isinstance(field, models.DateTimeField))
    elif isinstance(field, models.JSONField):
        if not _is_plain(given, MAX_NESTING):
            raise damaged(place, Message(_("it is nested too deeply, or holds something that cannot be stored.")))
        fits = isinstance(given, dict | list)
    elif field.is_relation:
        fits = type(given) is int and given in earlier[field.related_model]
    elif isinstance(field, models.BooleanField):
        fits = isinstance(given, bool)
    elif isinstance(field, models.IntegerField):
        most = MAX_SMALL_NUMBER if isinstance(field, models.SmallIntegerField) else MAX_NUMBER
        fits = type(given) is int and 0 <= given <= most
    else:
        fits = _suits_text_column(field, given, place)
    if not fits:
        raise impossible(place, given)
    return given


def _suits_text_column(field: "models.Field[Any, Any]", given: object, place: str) -> bool:
    if not isinstance(given, str) or not is_storable(given):
        return False
    if field.max_length and len(given) > field.max_length:
        raise damaged(place, Message(_("it may have at most %(limit)s characters."), limit=field.max_length))
    return given in dict(field.flatchoices) if field.choices else bool(given or field.blank)


def _moment(given: Any, place: str, *, with_time: bool) -> datetime.date:
    with suppress(TypeError, ValueError):
        if not with_time:
            return datetime.date.fromisoformat(given)
        if (moment := datetime.datetime.fromisoformat(given)).tzinfo and moment.year in _YEARS:
            return moment
    raise impossible(place, given)


def _is_plain(value: object, depth: int) -> bool:
    if isinstance(value, str):
        return is_storable(value)
    if isinstance(value, dict | list):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return depth > 0 and all(_is_plain(part, depth - 1) for part in parts)
    return not isinstance(value, float) or math.isfinite(value)
