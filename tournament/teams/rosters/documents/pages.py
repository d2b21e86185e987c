"""Word documents and web pages, each as one worksheet."""

import io
import re
from collections.abc import Iterable
from typing import Any

from tournament.teams.rosters.documents.sheet import Room, Runs, Sheet


def read_word(content: bytes, room: Room) -> Sheet:
    """Lay a Word document's paragraphs and tables out one below another."""
    import docx
    from docx.oxml.ns import qn
    from docx.table import Table
    from lxml import etree

    def runs_of(paragraphs: Iterable[Any]) -> Runs:
        return [
            piece
            for paragraph in paragraphs
            for piece in [
                *((run.text, run.font.strike or run.font.double_strike) for run in paragraph.runs),
                ("\n", False),
            ]
        ]

    def add(container: Any) -> None:
        for block in container.iter_inner_content():
            if not isinstance(block, Table):
                sheet.add_row([(runs_of([block]), 1, 1)], room)
                continue
            for row in block.rows:
                cells, given = [], list(row.cells)
                while given:  # A cell is given once for each column that it spans.
                    cells.append(given[0])
                    del given[: max(given[0].grid_span, 1)]
                before: list[tuple[Runs, int, int]] = [([], 1, 1)] * min(row.grid_cols_before, room.max_columns)
                sheet.add_row(before + [(runs_of(c.paragraphs), 1, c.grid_span) for c in cells if not c.tables], room)
                for cell in cells:
                    if cell.tables:
                        add(cell)

    sheet, document = Sheet(), docx.Document(io.BytesIO(content))
    # Tracked insertions and form controls wrap text that python-docx would pass over.
    wrappers = ("ins", "moveTo", "sdt", "sdtContent", "smartTag", "hyperlink")
    etree.strip_tags(document.element, *(qn(f"w:{tag}") for tag in wrappers))
    add(document)
    return sheet


def span(cell: Any, name: str) -> int:
    return max(int(cell.get(name)), 1) if cell.get(name, "").isdecimal() else 1


def read_html(text: str, room: Room) -> Sheet:
    """Lay a web page's table rows, and the text between its tables, out one below another."""
    from lxml import etree, html

    page = html.document_fromstring(text.encode(errors="replace"), html.HTMLParser(encoding="utf-8"))
    rules = [rule.partition("{") for style in page.iter("style") for rule in (style.text or "").split("}")]
    classes = {name: body for names, _brace, body in rules for name in re.findall(r"\.([\w-]+)", names)}
    etree.strip_elements(page, "head", "style", "script", etree.Comment, with_tail=False)

    def styled(element: Any, pattern: str) -> bool:
        styles = [element.get("style", ""), *(classes.get(name, "") for name in element.get("class", "").split())]
        return bool(re.search(pattern, ";".join(styles)))

    def runs_of(element: Any, struck: bool = False) -> Runs:
        struck = struck or element.tag in ("s", "strike", "del") or styled(element, "line-through")
        runs = [(re.sub(r"\s+", " ", element.text or ""), struck)]
        for child in element:
            runs += [*runs_of(child, struck), (re.sub(r"\s+", " ", child.tail or ""), struck)]
        return runs + [("\n", False)] * (element.tag in ("br", "p", "div"))

    def add_line(runs: Runs) -> None:
        if any(piece.strip() for piece, _struck in runs):
            sheet.add_row([(runs, 1, 1)], room)

    def add(element: Any) -> None:
        if element.find(".//tr") is not None:
            add_line([(element.text or "", False)])
            for child in element:
                add(child)
                add_line([(child.tail or "", False)])
        elif element.tag == "tr":
            struck, cells = styled(element, "line-through"), list(element.iter("td", "th"))
            sheet.add_row(
                [(runs_of(cell, struck), span(cell, "rowspan"), span(cell, "colspan")) for cell in cells], room
            )
            sheet.hidden_rows += [len(sheet.rows)] * styled(element, unseen)
            columns.extend((column, styled(cell, unseen)) for column, cell in enumerate(cells) if len(cells) > 1)
        else:
            add_line(runs_of(element))

    sheet, unseen = Sheet(), r"display:\s*none"
    columns: list[tuple[int, bool]] = []
    add(page)
    sheet.hidden_columns = list(
        {column for column, _hidden in columns} - {column for column, hidden in columns if not hidden}
    )
    return sheet
