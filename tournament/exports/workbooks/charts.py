"""The worksheets that picture a stage: a round robin's cross table and a knock-out's bracket."""

from collections.abc import Iterator

from scoring.messages import pgettext
from tournament.core.words import gettext as _
from tournament.core.words import translate, translate_mark
from tournament.exports.workbooks.columns import outcome_of, team_columns, worksheet_of
from tournament.exports.workbooks.worksheets import Column, Value, Worksheet
from tournament.standings.queries import bracket_parts as brackets
from tournament.standings.queries.cross_tables import Cell, CrossTable, cross_table
from tournament.state.records import StageInfo
from tournament.state.round_names import group_name, stage_name
from tournament.state.snapshot import Snapshot

ROUNDS_ON_A_WORKSHEET = 13
"""Enough for the largest event, so that a bracket is never cut."""


def chart_worksheets(snapshot: Snapshot, stage: StageInfo) -> Iterator[Worksheet]:
    if stage.format.eliminates:
        for part in brackets.bracket_parts(snapshot, stage, rounds=ROUNDS_ON_A_WORKSHEET):
            yield _bracket_worksheet(snapshot, stage, part)
    elif stage.format.scheduled:
        tables = (cross_table(snapshot, stage, group) for group in stage.groups)
        yield from (_cross_table_worksheet(snapshot, cross) for cross in tables if cross.rows)


def _cross_table_worksheet(snapshot: Snapshot, cross: CrossTable) -> Worksheet:
    rows = cross.rows
    columns = [
        *team_columns([row.team for row in rows]),
        *(Column(str(other.team.number), [_met(row.cells[index]) for row in rows]) for index, other in enumerate(rows)),
        Column(translate(rows[0].standing.rank_by.label), [row.standing.shown_total for row in rows], strong=True),
        Column(_("Rank"), [row.standing.rank for row in rows], strong=True),
    ]
    notes = [
        _(
            "Columns are headed by team number. Each result is read from the side of its row's team.",
            pgettext(
                "singles", "Columns are headed by player number. Each result is read from the side of its row's player."
            ),
        )
    ]
    return worksheet_of(snapshot, *_names(snapshot, cross.stage, cross.group, _("Cross table")), columns, notes)


def _met(cell: Cell) -> str:
    if cell.diagonal:
        return "╲"
    lines = []
    for met in cell.encounters:
        if met.own is None or met.other is None:
            lines.append(_("No result"))
        else:
            lines.append(outcome_of(met.own) or "")
            if met.own.mark is not None and not (met.own.absent or met.other.absent):
                lines.append(f"{translate_mark(met.own.mark)} : {translate_mark(met.other.mark)}")
    return "\n".join(lines)


def _bracket_worksheet(snapshot: Snapshot, stage: StageInfo, part: brackets.BracketPart) -> Worksheet:
    """Describe a bracket.

    Each round's cells are twice as tall as the last's, so a team is beside the table it won.
    """
    height = 2 * max(len(column.boxes) for column in part.columns)
    columns = [
        _spread(translate(column.name), [_slot(slot) for box in column.boxes for slot in box.slots], height)
        for column in part.columns
    ]
    final = part.columns[-1].boxes[0]
    champion = next((f"{slot.team.number}  {slot.team.label}" for slot in final.slots if slot.team and slot.won), "")
    columns.append(_spread(_("Champion"), [champion], height))
    notes = [
        f"{translate(placing.name)}    {'   —   '.join(map(_slot, box.slots))}"
        for placing in part.placings
        for box in placing.boxes
    ]
    notes.append(
        _(
            "Each team is given with its number and its result. ✓ marks the winner of a table.",
            pgettext("singles", "Each player is given with their number and result. ✓ marks the winner of a table."),
        )
    )
    return worksheet_of(snapshot, *_names(snapshot, stage, part.group, _("Bracket")), columns, notes)


def _spread(heading: str, texts: list[str], height: int) -> Column:
    span = height // len(texts)
    values: list[Value] = [value for text in texts for value in (text, *[None] * (span - 1))]
    return Column(heading, values + [None] * (height - len(values)), prose=True, span=span)


def _slot(slot: brackets.Slot) -> str:
    if slot.team is None:
        return _("Bye") if slot.vacant else _("To be decided")
    mark = slot.earned and (_("Forfeit") if slot.earned.absent else translate_mark(slot.earned.mark))
    decided = outcome_of(slot.earned) if slot.earned and slot.earned.decided_by else None
    parts = [slot.team.number, slot.team.label, mark and f"({mark})", decided, "✓" if slot.won else None]
    return "  ".join(str(part) for part in parts if part)


def _names(snapshot: Snapshot, stage: StageInfo, group: str, chart: str) -> tuple[str, str]:
    """Return a chart's tab name and subtitle."""
    scope = translate(group_name(group)) if group else translate(stage_name(stage)) if len(snapshot.stages) > 1 else ""
    return f"{chart} {scope}", " · ".join(filter(None, [scope, chart]))
