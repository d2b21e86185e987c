"""A bracket drawn in a worksheet's cells: a column for each round, with the lines in narrow ones between."""

from collections import defaultdict
from collections.abc import Sequence

from tournament.core.words import gettext as _
from tournament.core.words import translate, translate_mark
from tournament.exports.workbooks.worksheets import Column, Look, Value
from tournament.standings.queries.bracket_parts import Box, BracketPart, Slot
from tournament.state.records import TeamInfo


def bracket_columns(parts: Sequence[BracketPart], sides: int, champion: TeamInfo | None) -> list[Column]:
    """Draw the parts of one bracket under one another. The first leads to the title."""
    names: dict[int, str] = {}
    for column in (column for part in parts for column in part.columns):
        names.setdefault(column.round, translate(column.name) if column.name else "")
    rounds, drawing, top = sorted(names), _Drawing(), 0
    half = (sides + 3) // 2  # A box has a caption, its slots and a gap, in an even number of rows.
    for part in parts:
        for index, column in enumerate(part.columns):
            across = 2 * rounds.index(column.round)
            name = translate(column.name) if column.name else ""
            for box in column.boxes:
                row = top + (box.spot.middle - 1) * half
                drawing.box(across, row, box, "" if name == names[column.round] else name)
                if box.line:
                    ahead = 2 * rounds.index(part.columns[index + box.line.skips + 1].round)
                    drawing.line(across, row + 1, ahead, row + 1 + box.line.drop * half)
        top += 2 * half * part.rows
    headings = [
        heading
        for number in rounds
        for heading in (f"{names[number]}\n{_('Round %(round)s') % {'round': number}}".strip(), "")
    ]
    final = (parts[0].columns[-1].boxes[0].spot.middle - 1) * half + 1
    drawing.line(len(headings) - 2, final, len(headings), final)
    title_holder = f"{champion.number}  {champion.label}" if champion else None
    drawing.put(len(headings), final, title_holder, Look.BOTTOM | Look.STRONG)
    return [drawing.column(across, heading, top) for across, heading in enumerate([*headings, _("Champion")])]


class _Drawing:
    def __init__(self) -> None:
        self._texts: dict[tuple[int, int], Value] = {}
        self._looks: defaultdict[tuple[int, int], Look] = defaultdict(lambda: Look.PLAIN)

    def put(self, across: int, row: int, text: Value, look: Look) -> None:
        self._texts[across, row] = text
        self._looks[across, row] |= look

    def box(self, across: int, row: int, box: Box, name: str) -> None:
        self.put(across, row, " · ".join(filter(None, [name, *map(translate, box.captions)])), Look.PLAIN)
        for below, slot in enumerate(box.slots, start=1):
            self.put(across, row + below, _text(slot), Look.BOXED | Look.STRONG if slot.won else Look.BOXED)

    def line(self, across: int, row: int, to_across: int, to_row: int) -> None:
        """Run along the foot of `row`, and then up or down the near edge of the column that it leads to."""
        for between in range(across + 1, to_across):
            self._looks[between, row] |= Look.BOTTOM
        for passed in range(min(row, to_row) + 1, max(row, to_row) + 1):
            self._looks[to_across - 1, passed] |= Look.RIGHT

    def column(self, across: int, heading: str, rows: int) -> Column:
        return Column(
            heading,
            [self._texts.get((across, row)) for row in range(rows)],
            prose=True,
            looks=[self._looks.get((across, row), Look.PLAIN) for row in range(rows)],
        )


def _text(slot: Slot) -> str:
    if slot.team is None:
        return translate(slot.name) if slot.name else ""
    mark = slot.earned and (_("Forfeit") if slot.earned.absent else translate_mark(slot.earned.mark))
    parts = [slot.team.number, slot.team.label, mark and f"({mark})", "✓" if slot.won else None]
    return "  ".join(str(part) for part in parts if part)
