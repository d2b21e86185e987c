"""Declares a rule once: its key, kind of value, default and words. Checks, storage and forms all follow from that."""

import dataclasses
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, Protocol, TypeVar

from scoring.limits import MAX_LEADS, MAX_NAME_LENGTH
from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _
from scoring.points import Thousandths, from_thousandths, to_thousandths

Declared = TypeVar("Declared")


class Kind(Protocol):
    def read(self, given: object) -> Any:
        """The value that this JSON stands for, or `BadInput`."""

    def write(self, value: Any) -> object:
        """The value as JSON."""


class Section(Enum):
    """The headings that rules are shown under, in order."""

    PAIRING = _("Rounds and pairing")
    TABLE = _("Play at the table")
    POINTS = _("Points")
    STANDINGS = _("Standings")
    PRIZES = _("Prizes")
    ENTRY = _("Who may enter")


@dataclass(frozen=True)
class RuleField:
    key: str
    kind: Kind
    label: Message
    explanation: Message | None
    default: object
    optional: bool
    per_stage: bool
    section: Section
    bears_on_pairing: bool
    scores_hands: bool

    @property
    def is_for_play(self) -> bool:
        """Whether a stage is played under it. The others are read from the event alone."""
        return self.per_stage or self.section not in (Section.PRIZES, Section.ENTRY)


def rule(
    kind: Kind,
    label: str,
    explanation: str = "",
    *,
    default: object,
    optional: bool = False,
    per_stage: bool = False,
    section: Section = Section.TABLE,
    bears_on_pairing: bool = True,
    scores_hands: bool = False,
) -> Any:
    """A dataclass field that is a rule. An optional one may be null, and a later stage may set its own `per_stage`.

    `default` is JSON. Events stored before the rule existed get it, so it must keep their behaviour and never change.
    If new events should differ, their presets say so.

    Changing a rule of play outdates a draft, unless it never `bears_on_pairing`. One that `scores_hands` cannot reach
    a table that was entered as its totals.
    """
    words = Message(label), Message(explanation) if explanation else None
    declared = (kind, *words, default, optional, per_stage, section, bears_on_pairing, scores_hands)
    return dataclasses.field(metadata={"rule": declared})


def fields_of(declared: type) -> list[RuleField]:
    return [RuleField(field.name, *field.metadata["rule"]) for field in dataclasses.fields(declared)]


def fields_by_section(declared: type) -> list[RuleField]:
    return sorted(fields_of(declared), key=lambda field: list(Section).index(field.section))


def read_fields(declared: type[Declared], given: object) -> Declared:
    fields = fields_of(declared)
    keys = [field.key for field in fields]
    if not isinstance(given, Mapping):
        raise BadInput(_("Give an object with the keys %(keys)s."), keys=keys)
    if unknown := [key for key in given if key not in keys]:
        raise BadInput(_("There is no rule called “%(key)s”."), key=excerpt(unknown[0]), field=excerpt(unknown[0]))
    return declared(**{field.key: _read_field(field, given.get(field.key)) for field in fields})


def check_known(given: Iterable[object], known: Collection[str]) -> None:
    """Refuse the first key that is not known. Ignored, a misspelt one would silently leave a default in force."""
    for key in given:
        if key not in known:
            text = _("“%(key)s” is not known here. Use %(known)s.") if known else _("“%(key)s” is not known here.")
            raise BadInput(text, key=excerpt(key), known=list(known), field=excerpt(key))


def write_fields(declared: object) -> dict[str, Any]:
    values = ((field, getattr(declared, field.key)) for field in fields_of(type(declared)))
    return {field.key: None if value is None else field.kind.write(value) for field, value in values}


def with_defaults(declared: type, stored: object) -> Any:
    """Stored JSON with the default of each rule, or part of one, that it lacks. The rest is left for `read_fields`."""
    return _completed(Parts(declared), stored, None)


def _completed(kind: Kind, stored: object, default: object) -> object:
    if isinstance(kind, Several) and isinstance(stored, list):
        return [_completed(kind.each, entry, None) for entry in stored]
    if not (isinstance(kind, Parts) and isinstance(stored, Mapping)):
        return stored
    # Rules that share a class of parts may each have other defaults for them.
    given = {**default, **stored} if isinstance(default, Mapping) else dict(stored)
    parts = fields_of(kind.declared)
    return given | {part.key: _completed(part.kind, given.get(part.key, part.default), part.default) for part in parts}


def flaws_in(value: object) -> Iterator[BadInput]:
    """Why rules that can be read should not be chosen: what the `flaws` method of each class among them yields."""
    if isinstance(value, tuple):
        for entry in value:
            yield from flaws_in(entry)
    elif dataclasses.is_dataclass(value):
        for field in fields_of(type(value)):
            yield from (_blamed_on(field, flaw) for flaw in flaws_in(getattr(value, field.key)))
        if hasattr(value, "flaws"):
            yield from value.flaws()


def senseless_mix(declared: type, key: str, other: str, why: Message) -> BadInput:
    """The flaw of two rules that do not go together. It names both, and is shown beside the first."""
    labels = {field.key: field.label for field in fields_of(declared)}
    text = _("“%(label)s” (%(key)s) does not go with “%(other_label)s” (%(other)s). %(why)s")
    return BadInput(text, label=labels[key], key=key, other_label=labels[other], other=other, why=why, field=key)


def _read_field(field: RuleField, given: object) -> object:
    try:
        if given is None and not field.optional:
            raise BadInput(_("It needs a value."))
        return None if given is None else field.kind.read(given)
    except BadInput as refusal:
        raise _blamed_on(field, refusal) from None


def _blamed_on(field: RuleField, refusal: BadInput) -> BadInput:
    text = _("%(label)s (%(key)s): %(problem)s")
    return BadInput(text, label=field.label, key=field.key, problem=refusal.message, field=field.key)


class _StoredAsIs:
    def write(self, value: object) -> object:
        return value


@dataclass(frozen=True)
class Whole(_StoredAsIs):
    least: int
    most: int
    empty: str = _("No limit")
    """What null means, in an optional rule."""

    def read(self, given: object) -> int:
        if isinstance(given, bool) or not isinstance(given, int) or not self.least <= given <= self.most:
            raise BadInput(
                _("“%(given)s” is not a whole number from %(least)s to %(most)s."),
                given=excerpt(given),
                least=self.least,
                most=self.most,
            )
        return given


@dataclass(frozen=True)
class Flag(_StoredAsIs):
    def read(self, given: object) -> bool:
        if not isinstance(given, bool):
            raise BadInput(_("“%(given)s” is neither true nor false."), given=excerpt(given))
        return given


@dataclass(frozen=True)
class Text(_StoredAsIs):
    def read(self, given: object) -> str:
        if not isinstance(given, str) or not 0 < len(given.strip()) <= MAX_NAME_LENGTH or not given.isprintable():
            raise BadInput(_("Give one line of 1 to %(limit)s characters."), limit=MAX_NAME_LENGTH)
        return given.strip()


@dataclass(frozen=True)
class Choice(_StoredAsIs):
    labels: Mapping[str, str]
    unset: str = _("None")
    """What choosing none of them is called, where the rule is optional."""

    def read(self, given: object) -> str:
        if not isinstance(given, str) or given not in self.labels:
            raise BadInput(_("“%(given)s” is not one of %(choices)s."), given=excerpt(given), choices=list(self.labels))
        return given


@dataclass(frozen=True)
class Points:
    def read(self, given: object) -> Thousandths:
        return to_thousandths(given)

    def write(self, value: Thousandths) -> float:
        return from_thousandths(value)


@dataclass(frozen=True)
class PointsByLead:
    """The winner's and the loser's points for a lead of 0, 1, 2 and so on."""

    def read(self, given: object) -> tuple[tuple[Thousandths, Thousandths], ...]:
        rows = given if isinstance(given, list) else []
        if not 0 < len(rows) <= MAX_LEADS or not all(isinstance(row, list) and len(row) == 2 for row in rows):
            raise BadInput(_("Give 1 to %(most)s rows, each the winner's points and the loser's."), most=MAX_LEADS)
        table = tuple((to_thousandths(winner), to_thousandths(loser)) for winner, loser in rows)
        if wrong := [lead for lead, (winner, loser) in enumerate(table) if winner <= loser]:
            raise BadInput(_("At a lead of %(lead)s, the winner must earn more than the loser."), lead=wrong[0])
        return table

    def write(self, value: tuple[tuple[Thousandths, Thousandths], ...]) -> list[list[float]]:
        return [list(map(from_thousandths, row)) for row in value]


@dataclass(frozen=True)
class Amounts:
    """A whole number for any of some names."""

    labels: Mapping[str, str]
    each: Whole

    def read(self, given: object) -> dict[str, int]:
        if not isinstance(given, Mapping):
            raise BadInput(_("Give an object with the keys %(keys)s."), keys=list(self.labels))
        return {Choice(self.labels).read(key): self.each.read(amount) for key, amount in given.items()}

    def write(self, value: Mapping[str, int]) -> dict[str, int]:
        return dict(value)


@dataclass(frozen=True)
class Keys:
    """Names in an order that matters, none of them twice."""

    def read(self, given: object) -> tuple[str, ...]:
        if not isinstance(given, list) or not all(isinstance(key, str) for key in given):
            raise BadInput(_("Give a list of names."))
        if len(set(given)) < len(given):
            raise BadInput(_("Each may be listed only once."))
        return tuple(given)

    def write(self, value: tuple[str, ...]) -> list[str]:
        return list(value)


@dataclass(frozen=True)
class Parts:
    """A rule made of smaller ones, declared by a dataclass of their own."""

    declared: type

    def read(self, given: object) -> object:
        return read_fields(self.declared, given)

    def write(self, value: object) -> dict[str, Any]:
        return write_fields(value)


@dataclass(frozen=True)
class Several:
    """A list of values of one kind."""

    each: Kind
    most: int

    def read(self, given: object) -> tuple[object, ...]:
        if not isinstance(given, list) or len(given) > self.most:
            raise BadInput(_("Give a list of at most %(most)s entries."), most=self.most)
        return tuple(map(self.each.read, given))

    def write(self, value: tuple[object, ...]) -> list[object]:
        return list(map(self.each.write, value))
