"""Puts the messages of `scoring` and the services into the reader's language."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext, pgettext

from scoring.games import MARK_NAMES
from scoring.messages import Message

LONGEST_LIST = 12
_GAP_AFTER_A_WIDE_STOP = re.compile(r"(。(?:</\w+>)?)\s+")


def translate(message: Message) -> str:
    return gettext(message.text) % {name: _translated(value) for name, value in message.values.items()}


def translate_mark(mark: str | int | None) -> str:
    """A level or a score, as people read it."""
    if isinstance(mark, str) and mark in MARK_NAMES:
        return translate(MARK_NAMES[mark])
    return "" if mark is None else str(mark)


def listed(items: Iterable[object]) -> str:
    """Join items into a list in words, cut short so that a sentence about 2,000 tables stays a sentence."""
    everything = list(items)
    shown = pgettext("between the items of a list", ", ").join(map(_translated, everything[:LONGEST_LIST]))
    if len(everything) <= LONGEST_LIST:
        return shown
    return gettext("%(items)s… (%(count)s in all)") % {"items": shown, "count": len(everything)}


def join_sentences(sentences: str) -> str:
    """Closes the gaps between sentences in Chinese, whose full stop brings its own. Takes text or HTML."""
    return _GAP_AFTER_A_WIDE_STOP.sub(r"\1", sentences)


def _translated(value: object) -> str:
    if isinstance(value, Message):
        return translate(value)
    return listed(value) if isinstance(value, list | tuple) else str(value)
