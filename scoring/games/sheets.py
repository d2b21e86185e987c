"""Reading the parts that the sheets of all games are made of."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet

Value = TypeVar("Value")


def form_of(sheet: Sheet, forms: Mapping[str, Collection[str]]) -> str:
    """Which form a sheet takes. `forms` maps the key of each to the other keys that may go with it."""
    given = [form for form in forms if form in sheet]
    if len(given) != 1:
        raise BadInput(_("A result needs exactly one of %(forms)s."), forms=list(forms))
    [form] = given
    if stray := [excerpt(key) for key in sheet if key != form and key not in forms[form]]:
        raise BadInput(_("“%(stray)s” does not go with “%(form)s”."), stray=stray, form=form)
    return form


def seated_team(given: object, teams: Sequence[int]) -> int:
    for team in teams:
        if str(given) == str(team):
            return team
    raise BadInput(
        _("Team %(given)s is not at this table, which seats teams %(teams)s."), given=excerpt(given), teams=teams
    )


def by_team(given: object, teams: Sequence[int], read: Callable[[object], Value]) -> dict[int, Value]:
    """A value for some of the table's teams, from an object keyed by their numbers."""
    if not isinstance(given, Mapping):
        raise BadInput(_("Give an object with an entry for each team, keyed by its number."))
    return {seated_team(team, teams): read(value) for team, value in given.items()}


def for_every_team(given: object, teams: Sequence[int], read: Callable[[object], Value]) -> dict[int, Value]:
    values = by_team(given, teams, read)
    if missing := [team for team in teams if team not in values]:
        raise BadInput(_("Nothing is entered for team %(teams)s."), teams=missing)
    return {team: values[team] for team in teams}


def absentees(given: object, teams: Sequence[int]) -> list[int]:
    if not isinstance(given, list) or not given:
        raise BadInput(_("A forfeit names the absent team, or both."))
    return sorted({seated_team(team, teams) for team in given})
