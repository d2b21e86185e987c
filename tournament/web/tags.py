"""Tags and filters that every template has without loading them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import segno
from django import template
from django.conf import settings
from django.forms import BoundField
from django.http import QueryDict
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import mark_safe

from scoring.games import Game
from scoring.messages import Message
from scoring.points import from_thousandths
from scoring.standings.tiebreaks import TieBreak
from tournament.core import words
from tournament.core.refusals import UnreadableEvent
from tournament.models import Event
from tournament.state import round_names
from tournament.state.judging import game_of
from tournament.state.records import StageInfo
from tournament.state.snapshot import Snapshot

register = template.Library()


@register.filter
def translate(message: Message | str | None) -> str:
    """Translate a message, or text that Python marked for the catalogue."""
    if isinstance(message, str):
        return words.gettext(message)
    return words.translate(message) if message else ""


@register.filter
def points(thousandths: int) -> str:
    return str(from_thousandths(thousandths))


@register.filter
def shown_as(value: float, figure: TieBreak) -> int | float | None:
    return figure.shown(value)


@register.filter
def longest(texts: Iterable[str]) -> int:
    return max(map(len, texts), default=0)


@register.filter
def as_shown(field: BoundField) -> str:
    """The hidden input in which an `EditForm` remembers a field that is drawn option by option."""
    return field.as_hidden(only_initial=True)


@register.filter
def only(query: QueryDict, keys: str) -> QueryDict:
    """The parameters with these names, for a link to the API, which refuses any that it does not know."""
    return QueryDict(urlencode({key: str(query[key]) for key in keys.split() if query.get(key)}))


@register.filter
def game_name(event: Event) -> str:
    """Empty for an event that cannot be read, so that it can still be listed."""
    with suppress(UnreadableEvent):
        return words.translate(game_of(event).name)
    return ""


@register.filter
def game_part(game: Game[Any], part: str) -> list[str]:
    """The templates to try for a part of a page: the game's own, then the one for any game with its kind of slip."""
    return [f"games/{game.key}/{part}.html", f"games/common/{game.slip.key}/{part}.html"]


@register.filter
def group_name(group: str) -> str:
    return words.translate(round_names.group_name(group))


@register.simple_tag
def program() -> str:
    """Return what a command begins with on this computer."""
    return "touyou" if settings.INSTALLED else "python manage.py"


@register.filter
def stage_name(stage: StageInfo) -> str:
    return words.translate(round_names.stage_name(stage))


@register.filter
def round_name(number: int, snapshot: Snapshot) -> str:
    return words.translate(round_names.round_name(snapshot, number))


@register.filter
def round_title(number: int, snapshot: Snapshot) -> str:
    return words.translate(round_names.round_title(snapshot, number))


register.filter("in_a_row", words.in_a_row)
register.filter("listed", words.listed)
register.filter("join_sentences", words.join_sentences)
register.filter("translate_mark", words.translate_mark)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, route: str, label: str, exact: bool = False) -> str:
    """A link to one of the event's sections, marked while the page lies within it."""
    url, path = reverse(route, args=[context["event"].slug]), context["request"].path
    current = path == url if exact else path.startswith(url)
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if current else "false", label)


@register.simple_tag
def qr(link: str) -> str:
    """A QR code as inline SVG, which takes the width of whatever holds it."""
    code = segno.make_qr(link, error="m")
    return mark_safe(code.svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr", lineclass=None))
