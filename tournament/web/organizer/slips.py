"""From the marks typed off a paper slip to a sheet."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from scoring.games import Game
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet
from tournament.queries.facts import TableInfo

FORFEIT_KEY = "X"
_FORFEIT_KEYS = {FORFEIT_KEY, "*", "弃权"}


def is_forfeit(mark: str) -> bool:
    return unicodedata.normalize("NFKC", mark).strip().upper() in _FORFEIT_KEYS


def sheet_from_slip(game: Game[Any], table: TableInfo, marks: Sequence[str], decider: str = "") -> Sheet:
    """`marks` are in the order of the table's teams. Beside a forfeit the other box is left empty."""
    typed = {team: mark for team, mark in zip(table.teams, marks, strict=False) if mark.strip()}
    absent = [team for team, mark in typed.items() if is_forfeit(mark)]
    if absent and len(absent) < len(typed):
        raise BadInput(_("Beside a forfeit, leave the other team's box empty."))
    if absent:
        return {"absent": absent}
    sheet: dict[str, object] = {game.slip.key: {str(team): mark for team, mark in typed.items()}}
    return {**sheet, "decider": decider} if decider else sheet


def slip_of(table: TableInfo) -> list[str]:
    """The marks that would be typed for the table's result."""
    if not table.verdict:
        return [""] * len(table.teams)
    sides = table.verdict.sides.values()
    return [FORFEIT_KEY if side.absent else "" if side.mark is None else str(side.mark) for side in sides]
