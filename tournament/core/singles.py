"""Where players enter singly, everything that the catalogue says of teams is said of players.

A sentence is reworded before its blanks are filled, so nothing that a user typed is ever touched.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from django.conf import settings
from django.utils.translation import trans_real

# In order: the particular before the general.
_REWORDINGS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"\bTeam name\b", "Alias"),
        (r"(?<!%\()\bTeam(?=s?\b)", "Player"),
        (r"(?<!%\()\bteam(?=s?\b)", "player"),
        ("队名(?![单次])", "别名"),
        ("(?<!号)队号", "编号"),
        ("你们队?", "你"),
        ("我们队?", "我"),
        ("对方(?=确认)", "同台选手"),
        ("本队", "本人"),
        ("哪一?队", "谁"),
        ("支队伍?", "名选手"),
        ("队(?=数)|(?<=[一两每几多逐])队(?!伍)|(?<=\\)[sd] )队(?!伍)", "人"),
        ("各队伍?", "各位选手"),
        ("(?<![排领])队(?![友员长列])伍?", "选手"),
    )
]
# Asked only when a sentence mentions a team, so that most answers of the API cost no query.
_singly: ContextVar[Callable[[], bool]] = ContextVar("singly", default=lambda: False)


@cache
def of_players(text: str) -> str:
    for pattern, words in _REWORDINGS:
        text = pattern.sub(words, text)
    return text


def _fitted(text: str) -> str:
    reworded = of_players(text)
    return reworded if reworded != text and _singly.get()() else text


class _Catalogue(trans_real.DjangoTranslation):
    def gettext(self, message: str) -> str:
        return _fitted(super().gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _fitted(super().ngettext(msgid1, msgid2, n))


@contextmanager
def wording(singly: Callable[[], bool]) -> Iterator[None]:
    """Within it, teams are called players if `singly()`. Must be entered before the language is chosen."""
    # Django has no setting for the class of its catalogues, and forgets them when a setting changes.
    loaded = trans_real._translations  # type: ignore[attr-defined]
    for language, _name in settings.LANGUAGES:
        if not isinstance(loaded.get(language), _Catalogue):
            loaded[language] = _Catalogue(language)
    before = _singly.set(singly)
    try:
        yield
    finally:
        _singly.reset(before)


def decide_by(singly: Callable[[], bool]) -> None:
    """For the rest of the present `wording`."""
    _singly.set(singly)
