"""Puts messages into the reader's language, in their wording for singles where players enter singly."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from django.utils import translation
from django.utils.functional import lazy

from scoring.games import MARK_NAMES
from scoring.messages import Message, TextWithSingles

LONGEST_LIST = 12
_GAP_AFTER_A_WIDE_STOP = re.compile(r"(。(?:</\w+>)?)\s+")
_singles: ContextVar[Callable[[], bool]] = ContextVar("singles", default=lambda: False)


@contextmanager
def wording(language: str, *, singles: Callable[[], bool]) -> Iterator[None]:
    """Word messages in this language, and for singles if `singles()`.

    That is asked once, and only if a message needs to know, so that most answers of the API cost no query.
    """
    before = _singles.set(cache(singles))
    try:
        with translation.override(language):
            yield
    finally:
        _singles.reset(before)


def worded_for_singles() -> bool:
    return _singles.get()()


def gettext(text: str, singles: str | None = None) -> str:
    """Translate as Django's `gettext` does, but take the wording for singles if there is one and it applies."""
    if isinstance(text, TextWithSingles):
        singles = text.singles
    if singles and worded_for_singles():
        return translation.pgettext("singles", singles)
    return translation.gettext(text)


gettext_lazy = lazy(gettext, str)


def translate(message: Message) -> str:
    return gettext(message.text) % {name: _translated(value) for name, value in message.values.items()}


def in_both_languages(message: Message) -> tuple[str, str]:
    """Return it in Chinese and in English, for the terminal, where nobody has chosen a language."""
    with translation.override("zh-hans"):
        chinese = translate(message)
    with translation.override("en"):
        return chinese, translate(message)


def translate_mark(mark: str | int | None) -> str:
    """A level or a score, as people read it."""
    if isinstance(mark, str) and mark in MARK_NAMES:
        return translate(MARK_NAMES[mark])
    return "" if mark is None else str(mark)


def in_a_row(items: Iterable[object]) -> str:
    """Join all the items into a list in words."""
    return translation.pgettext("between the items of a list", ", ").join(map(_translated, items))


def listed(items: Iterable[object]) -> str:
    """Join items into a list in words, cut short so that a sentence about 2,000 tables stays a sentence."""
    everything = list(items)
    shown = in_a_row(everything[:LONGEST_LIST])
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
