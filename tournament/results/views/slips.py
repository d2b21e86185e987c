"""From the marks typed off a paper slip to a sheet."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from scoring.games import Game
from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet
from tournament.state.judging import Judge
from tournament.state.records import TableInfo

FORFEIT_KEY = "X"
_FORFEIT_KEYS = {FORFEIT_KEY, "*", "弃权"}


def is_forfeit(mark: str) -> bool:
    return unicodedata.normalize("NFKC", mark).strip().upper() in _FORFEIT_KEYS


def sheet_from_slip(game: Game[Any], table: TableInfo, marks: Sequence[str], decider: str = "") -> Sheet:
    """Make a sheet of `marks`, in the order of the table's teams. Beside a forfeit the other box is left empty."""
    typed = {team: mark for team, mark in zip(table.teams, marks, strict=False) if mark.strip()}
    absent = [team for team, mark in typed.items() if is_forfeit(mark)]
    if absent and len(absent) < len(typed):
        raise BadInput(
            _(
                "Beside a forfeit, leave the other team's box empty.",
                pgettext("singles", "Beside a forfeit, leave the other player's box empty."),
            )
        )
    if absent:
        return {"absent": absent}
    sheet: dict[str, object] = {game.slip.key: {str(team): mark for team, mark in typed.items()}}
    return {**sheet, "decider": decider} if decider else sheet


def slip_of(judge: Judge, table: TableInfo) -> list[str]:
    """Return the marks that would be typed for the table's result: those reached in play, before any decision."""
    if not table.verdict:
        return [""] * len(table.teams)
    sheet, sides = table.verdict.sheet, table.verdict.sides
    if written := sheet.get(judge.game.slip.key):
        return [str(written[str(team)]) for team in table.teams]
    if table.verdict.ruled:
        sides = judge.game.score({**table.verdict.as_played, "finished": False}, table.teams, judge.rules).sides
    return [FORFEIT_KEY if side.absent else "" if side.mark is None else str(side.mark) for side in sides.values()]


def corrected_sheet(judge: Judge, table: TableInfo, marks: Sequence[str], decisions: Mapping[str, str]) -> Sheet:
    """Make a sheet of `marks`, and of any offender or decider in `decisions`. Unchanged marks keep their hands."""
    named = {key: team for key, team in decisions.items() if team}
    same_marks = [mark.strip().upper() for mark in marks] == slip_of(judge, table)
    if table.verdict and table.verdict.sheet.get("hands") and same_marks:
        return {**table.verdict.as_played, **named}
    sheet = sheet_from_slip(judge.game, table, marks)
    if "absent" in sheet and named:
        raise BadInput(_("A forfeited table has no offender, and needs no deciding."), field=next(iter(named)))
    return {**sheet, **named}
