"""Explanations and refusals that can be put into any language later."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal


class TextWithSingles(str):
    """Text about teams, carrying what is said in its place where players enter singly."""

    singles: str


def gettext_noop(text: str, singles: str | None = None) -> str:
    """Mark text for the catalogue. `tournament.core.words.translate` translates it.

    Text that names a team takes its wording for singles too: `_("Add a team", pgettext("singles", "Add a player"))`.
    """
    if singles is None:
        return text
    marked = TextWithSingles(text)
    marked.singles = singles
    return marked


def pgettext(context: Literal["singles"], text: str) -> str:
    """Mark the second argument of `_` for the catalogue. It translates nothing: makemessages looks for this name."""
    return text


@dataclass(frozen=True, init=False)
class Message:
    """A sentence with `%(name)s` blanks, and their values: text, numbers, other messages, or lists of those."""

    text: str
    values: Mapping[str, object]

    def __init__(self, text: str, /, **values: object) -> None:
        object.__setattr__(self, "text", text)
        object.__setattr__(self, "values", values)

    def __str__(self) -> str:
        return self.text % {
            name: ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
            for name, value in self.values.items()
        }


class Refusal(Exception):
    """Something asked for cannot be done. The message names the cause, and `field` the input at fault, if one is."""

    def __init__(self, text: str, /, *, field: str | None = None, **values: object) -> None:
        self.message = Message(text, **values)
        self.field = field
        super().__init__(self.message)


class BadInput(Refusal):
    """What was given is wrong, whenever it is given."""


def raise_first_new(flaws: Iterable[BadInput], standing: Iterable[BadInput] = ()) -> None:
    """Raise the first flaw that is not also in what is stored, as that was accepted in its day."""
    tolerated = [flaw.message for flaw in standing]
    for flaw in flaws:
        if flaw.message not in tolerated:
            raise flaw


def excerpt(given: object, length: int = 30) -> str:
    """Enough of a wrong value for its author to recognise it in a refusal."""
    text = str(given).encode(errors="replace").decode()
    return text if len(text) <= length else text[:length] + "…"
