"""Puts the rows into a workbook that openpyxl has made with everything else.

openpyxl builds an XML element for every cell, which is most of the time that a large event's workbook would take.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from io import BytesIO, TextIOWrapper
from typing import NamedTuple
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.utils import get_column_letter

from tournament.exports.workbooks.pages import Value
from tournament.exports.workbooks.text import cell_text

_NO_ROWS = "<sheetData></sheetData>"


class SheetRow(NamedTuple):
    values: Sequence[Value]
    styles: Sequence[int]
    """openpyxl's id of each cell's style."""
    height: float


def with_rows(book: BytesIO, sheets: Mapping[str, Sequence[SheetRow]], progress: Callable[[float], None]) -> bytes:
    """`sheets` is keyed by each sheet's path in the book."""
    filled, done, total = BytesIO(), 0, sum(map(len, sheets.values()))
    with ZipFile(book) as source, ZipFile(filled, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            if name not in sheets:
                target.writestr(name, source.read(name))
                continue
            head, tail = source.read(name).decode().replace("<sheetData/>", _NO_ROWS).split(_NO_ROWS)
            with TextIOWrapper(target.open(name, "w"), encoding="utf-8", newline="") as part:
                part.write(f"{head}<sheetData>")
                part.writelines(_rows(sheets[name]))
                part.write(f"</sheetData>{tail}")
            done += len(sheets[name])
            progress(done / total)
    return filled.getvalue()


def _rows(rows: Sequence[SheetRow]) -> Iterator[str]:
    letters = [get_column_letter(index + 1) for index in range(max(len(row.values) for row in rows))]
    for number, row in enumerate(rows, start=1):
        cells = "".join(
            _cell(f'r="{letter}{number}" s="{style}"', value)
            for letter, style, value in zip(letters, row.styles, row.values, strict=False)
        )
        yield f'<row r="{number}" ht="{row.height}" customHeight="1">{cells}</row>'


def _cell(attributes: str, value: Value) -> str:
    if value is None or value == "":
        return f"<c {attributes}/>"
    if isinstance(value, str):
        # Declared as text, so that a name such as =A1 is no formula, and #N/A no error.
        return f'<c {attributes} t="inlineStr"><is><t xml:space="preserve">{escape(cell_text(value))}</t></is></c>'
    return f"<c {attributes}><v>{value}</v></c>"
