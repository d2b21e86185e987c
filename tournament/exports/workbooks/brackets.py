"""A bracket drawn in a worksheet's cells: a column for each round, with the lines in narrow ones between."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tournament.core.words import gettext as _
from tournament.core.words import translate, translate_mark
from tournament.exports.workbooks.worksheets import Column, Look, Value, Worksheet
from tournament.standings.queries.bracket_parts import Box, BracketPart, Slot
from tournament.standings.queries.bracket_parts import Column as RoundColumn


def draw_bracket(worksheet: Worksheet, parts: Sequence[BracketPart], sides: int, champion: str | None) -> Worksheet:
    """Fill a worksheet with parts that span the same rounds, under one another.

    If the first leads to the title, `champion` is who holds that, or empty.
    """
    drawing, top, tops = _Drawing(), 0, set()
    half = (sides + 3) // 2  # A box has a caption, its slots and a gap, in an even number of rows.
    headings = [heading for column in parts[0].columns for heading in ("", column_heading(column))][1:]
    for part in parts:
        tops.add(top)
        if part.title:
            drawing.put(0, top, " · ".join(map(translate, part.title)), Look.STRONG)
            top += 1
        for index, column in enumerate(part.columns):
            for box in column.boxes:
                row = top + (box.spot.middle - 1) * half
                drawing.box(2 * index, row, box)
                if box.line:
                    ahead = 2 * (index + box.line.skips + 1)
                    drawing.line(2 * index, row + 1, ahead, row + 1 + box.line.drop * half)
        if part is parts[0] and champion is not None:
            final = top + (part.columns[-1].boxes[0].spot.middle - 1) * half + 1
            drawing.line(len(headings) - 1, final, len(headings) + 1, final)
            drawing.put(len(headings) + 1, final, champion, Look.BOTTOM | Look.STRONG)
            headings += ["", _("Champion")]
        top += 2 * half * part.rows
    return replace(
        worksheet,
        columns=[drawing.column(across, heading, top) for across, heading in enumerate(headings)],
        key_columns=0,
        joined={row + 1 for row in drawing.slot_rows},
        in_section={row + 1 for row in range(top) if row not in tops},
    )


def column_heading(column: RoundColumn) -> str:
    name = translate(column.name) if column.name else ""
    return f"{name}\n{_('Round %(round)s') % {'round': column.round}}".strip()


class _Drawing:
    def __init__(self) -> None:
        self._texts: dict[tuple[int, int], Value] = {}
        self._looks: defaultdict[tuple[int, int], Look] = defaultdict(lambda: Look.PLAIN)
        self.slot_rows: set[int] = set()

    def put(self, across: int, row: int, text: Value, look: Look) -> None:
        self._texts[across, row] = text
        self._looks[across, row] |= look

    def box(self, across: int, row: int, box: Box) -> None:
        self.put(across, row, " · ".join(map(translate, box.captions)), Look.PLAIN)
        for below, slot in enumerate(box.slots, start=1):
            self.put(across, row + below, _text(slot), Look.BOXED | Look.STRONG if slot.won else Look.BOXED)
            self.slot_rows.add(row + below)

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
    # A line may break after a hyphen, but not after a minus sign.
    parts = [slot.team.number, slot.team.label, mark and f"({mark.replace('-', '−')})", "✓" if slot.won else None]
    return "  ".join(str(part) for part in parts if part)
