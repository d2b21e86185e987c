"""From what is typed for the games of a series to its sheet: one game at the desk, or all on the table's page."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from scoring.series import naming_game, out_of_turn
from scoring.verdicts import Sheet, Verdict
from tournament.results.views.slips import corrected_sheet
from tournament.state.judging import Judge
from tournament.state.records import TableInfo


def game_of_table(table: TableInfo, number: int) -> TableInfo:
    """Return the table as if only that game of its series were played there."""
    games = table.verdict.games if table.verdict else ()
    return replace(table, verdict=games[number - 1] if number <= len(games) else None)


def game_number(typed: str, length: int) -> int | None:
    number = unicodedata.normalize("NFKC", typed).strip()
    if not number:
        return None
    if number not in map(str, range(1, length + 1)):
        text = (
            _("“%(given)s” is not a game of this table, which is a best of %(games)s.")
            if length > 1
            else _("This table plays one game. Leave the game's box empty, or type 1.")
        )
        raise BadInput(text, given=excerpt(typed), games=length)
    return int(number)


def with_game(judge: Judge, table: TableInfo, number: int | None, marks: Sequence[str], decider: str) -> Sheet:
    """Return the series with one game entered. A forfeit with no `number` is of all the games that are left."""
    games = table.verdict.games if table.verdict else ()
    finished = [game for game in games if game.finished]
    if number is None:
        sheet = corrected_sheet(judge, replace(table, verdict=None), marks, {})
        if "absent" not in sheet:
            raise BadInput(_("Type the game's number too. Games entered so far: %(games)s."), games=len(finished))
        return _forfeiting_the_rest(judge, table, finished, sheet)
    if number > len(finished) + 1:
        raise out_of_turn(len(finished) + 1)
    sheets = [game.sheet for game in games]
    sheets[number - 1 : number] = [corrected_sheet(judge, game_of_table(table, number), marks, {"decider": decider})]
    # A ruling on the whole series is not about any one game's marks, so it stands until it is revoked.
    offender = table.verdict.sheet.get("offender") if table.verdict else None
    return {"games": sheets, **({"offender": offender} if offender else {})}


def from_rows(judge: Judge, table: TableInfo, rows: Sequence[tuple[Sequence[str], Mapping[str, str]]]) -> list[Sheet]:
    """Make a sheet of each game's marks and decisions. An empty row leaves a game that is in play as it is."""
    sheets: list[Sheet] = []
    for number, (marks, decisions) in enumerate(rows, start=1):
        stored = game_of_table(table, number)
        if any(marks) or any(decisions.values()):
            if len(sheets) < number - 1:
                raise out_of_turn(len(sheets) + 1)
            with naming_game(number):
                sheets.append(corrected_sheet(judge, stored, marks, decisions))
        elif stored.verdict and not stored.finished and len(sheets) == number - 1:
            sheets.append(stored.verdict.sheet)
    return sheets


def _forfeiting_the_rest(judge: Judge, table: TableInfo, finished: Sequence[Verdict], sheet: Sheet) -> Sheet:
    series, rules = judge.series_at(table)
    forfeit = judge.game.score(sheet, table.teams, rules)
    games = list(takewhile(lambda game: game.sheet != forfeit.sheet, finished))
    if not games or series.is_over(games, rules):
        return sheet
    games = list(finished)
    while not series.is_over(games, rules):
        games.append(forfeit)
    return {"games": [game.sheet for game in games]}
