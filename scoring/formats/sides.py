"""What each side of a bracket's matches is called until a team fills it, such as “Loser of table 3”."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

from scoring.formats.bracket import Bracket, Loser, Match, Position, Seed, Source, Winner
from scoring.messages import Message
from scoring.messages import gettext_noop as _


class Side(NamedTuple):
    """With neither a team nor a name, nobody will fill it."""

    team: int | None = None
    name: Message | None = None

    @property
    def vacant(self) -> bool:
        return self.team is None and self.name is None


_UNKNOWN = Side(name=Message(_("To be decided")))


def match_numbers(bracket: Bracket) -> dict[Position, int]:
    """Number the matches that are no byes. No result changes them, so a bracket printed beforehand stays right."""
    numbers: dict[Position, int] = {}
    fillable: set[Source] = {Seed(number) for number in range(1, len(bracket.seeds) + 1)}
    for position, match in bracket.matches():
        if count := len(fillable.intersection(match.sources)):
            fillable.add(Winner(position))
        if count > 1:
            fillable.add(Loser(position))
            numbers[position] = len(numbers) + 1
    return numbers


def sides_of(bracket: Bracket, stand_ins: Mapping[int, Message] | None = None) -> dict[Position, list[Side]]:
    """Return the sides of every match. In a stage that is only planned, `stand_ins` says who each team will be."""
    numbers = match_numbers(bracket)
    sides: dict[Position, list[Side]] = {}

    def side(position: Position, team: int | None, source: Source | None) -> Side:
        if team:
            return Side(name=stand_ins[team]) if stand_ins else Side(team)
        if position.round < bracket.published or isinstance(source, Seed):
            return Side()
        if source is None:
            return _UNKNOWN
        before, present = bracket.match_at(source.of), [one for one in sides[source.of] if not one.vacant]
        if before.decided or len(present) < (2 if isinstance(source, Loser) else 1):
            return Side()
        return present[0] if len(present) == 1 else _outcome_of(before, numbers.get(source.of), source)

    for position, match in bracket.matches():
        sides[position] = [side(position, *pair) for pair in zip_longest(match.sides, match.sources)]
    return sides


def _outcome_of(match: Match, number: int | None, source: Source) -> Side:
    """A match goes by its table once it has one, as that is what the hall can see."""
    won = isinstance(source, Winner)
    if match.meeting and match.meeting.table:
        text = _("Winner of table %(table)s") if won else _("Loser of table %(table)s")
        return Side(name=Message(text, table=match.meeting.table))
    text = _("Winner of match %(match)s") if won else _("Loser of match %(match)s")
    return Side(name=Message(text, match=number)) if number else _UNKNOWN
