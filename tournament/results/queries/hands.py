"""How a table that was recorded hand by hand came to its result."""

from typing import NamedTuple

from scoring.verdicts import Verdict
from tournament.state.judging import Judge
from tournament.state.records import TableInfo


class Course(NamedTuple):
    game: int | None
    """Its number in a series."""
    marks_by_hand: list[list[object]]
    """Where each side stood after each hand, in the order of the table's teams."""


def courses_of(judge: Judge, table: TableInfo) -> list[Course]:
    """Return one for the table, or for each game of its series, that has hands."""
    if table.verdict is None:
        return []
    games: list[tuple[int | None, Verdict]] = [(None, table.verdict), *enumerate(table.verdict.games, start=1)]
    return [Course(number, _marks_by_hand(judge, table, game)) for number, game in games if game.sheet.get("hands")]


def _marks_by_hand(judge: Judge, table: TableInfo, game: Verdict) -> list[list[object]]:
    hands = game.sheet["hands"]
    so_far = ({**game.as_played, "hands": hands[:count], "finished": False} for count in range(1, len(hands) + 1))
    verdicts = (judge.game.score(part, table.teams, judge.rules) for part in so_far)
    return [[verdict.sides[team].mark for team in table.teams] for verdict in verdicts]
