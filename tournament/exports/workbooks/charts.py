"""The worksheets that picture a stage: a round robin's cross table and a knock-out's bracket."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from scoring.messages import pgettext
from tournament.core.words import gettext as _
from tournament.core.words import translate, translate_mark
from tournament.exports.workbooks.brackets import column_heading, draw_bracket
from tournament.exports.workbooks.columns import briefly, outcome_of, team_columns, worksheet_of
from tournament.exports.workbooks.layout import Layout
from tournament.exports.workbooks.worksheets import Column, Worksheet
from tournament.standings.queries.bracket_parts import BracketPart, bracket_parts
from tournament.standings.queries.cross_tables import Cell, CrossTable, cross_table
from tournament.standings.queries.stage_ranking import ranking_of
from tournament.state.records import StageInfo
from tournament.state.round_names import group_name, stage_name
from tournament.state.snapshot import Snapshot

ROUNDS_IN_A_PART = (4, 3, 2)
"""A bracket is cut into the largest parts that each fit a page, which depends on the length of its names."""


def chart_worksheets(snapshot: Snapshot, stage: StageInfo) -> Iterator[Worksheet]:
    if stage.format.eliminates:
        for rounds in ROUNDS_IN_A_PART:
            by_group = groupby(bracket_parts(snapshot, stage, rounds=rounds), lambda part: part.group)
            worksheets = [one for _group, own in by_group for one in _bracket_worksheets(snapshot, stage, list(own))]
            if all(Layout(worksheet).keeps_sections_whole for worksheet in worksheets):
                break
        yield from worksheets
    elif stage.format.scheduled:
        tables = (cross_table(snapshot, stage, group) for group in stage.groups)
        yield from (_cross_table_worksheet(snapshot, cross) for cross in tables if cross.rows)


def _cross_table_worksheet(snapshot: Snapshot, cross: CrossTable) -> Worksheet:
    rows = cross.rows
    who = team_columns([briefly(row.team) for row in rows])
    columns = [
        *who,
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
    names = _names(snapshot, cross.stage, cross.group, _("Cross table"))
    return replace(worksheet_of(snapshot, *names, columns, notes), key_columns=len(who))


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


def _bracket_worksheets(snapshot: Snapshot, stage: StageInfo, parts: Sequence[BracketPart]) -> Iterator[Worksheet]:
    """Yield a worksheet for each run of one bracket's parts that have the same headings."""
    note = _(
        "Each team is given with its number and its result. ✓ marks the winner of a table.",
        pgettext("singles", "Each player is given with their number and result. ✓ marks the winner of a table."),
    )
    names = _names(snapshot, stage, parts[0].group, _("Bracket") if stage in snapshot.stages else _("Planned bracket"))
    for _headings, run in groupby(parts, lambda part: list(map(column_heading, part.columns))):
        own = list(run)
        champion = _champion(snapshot, stage, own[0]) if own[0].has_final else None
        yield draw_bracket(worksheet_of(snapshot, *names, [], [note]), own, snapshot.game.sides, champion)


def _champion(snapshot: Snapshot, stage: StageInfo, part: BracketPart) -> str:
    """Go by the ranking, as a disqualified winner loses its title."""
    if not any(slot.won for slot in part.columns[-1].boxes[0].slots):
        return ""
    team = snapshot.teams[ranking_of(snapshot, stage, len(snapshot.rounds)).groups[part.group][0].team]
    return f"{team.number}  {team.label}"


def _names(snapshot: Snapshot, stage: StageInfo, group: str, chart: str) -> tuple[str, str]:
    """Return a chart's tab name and subtitle."""
    scope = translate(stage_name(stage)) if len(snapshot.stages) > 1 or stage.seeded else ""
    if group:
        number = _("Stage %(stage)s") % {"stage": stage.number} if stage.seeded else ""
        scope = f"{number} {translate(group_name(group))}".strip()
    return f"{chart} {scope}", " · ".join(filter(None, [scope, chart]))
