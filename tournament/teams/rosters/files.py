"""From a file's bytes to grids. The content decides what kind of file it is, never the name."""

import codecs
import re

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.grid import Grid, check_size
from tournament.teams.rosters.text import grids_from_text
from tournament.teams.rosters.workbooks import grids_from_workbook, is_workbook

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BIG5_HEADINGS = tuple(word.encode("big5") for word in ("姓名", "選手", "隊員", "單位"))
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]|\A\s*(%PDF|\{\\rtf|[\[{]\s*[\[{\"])")
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|meta|head)", re.IGNORECASE)


def grids_from_file(content: bytes, team_size: int) -> tuple[Grid, ...]:
    check_size(len(content))
    if is_workbook(content):
        return grids_from_workbook(content)
    text = _decode(content)
    if text is None or _NOT_TEXT.search(text):
        raise BadInput(_("This is not a spreadsheet or a text file. Choose an xlsx, xls, ods or CSV file."))
    if _MARKUP.match(text):
        raise BadInput(_("This file is a web page or XML inside. Open it in Excel or WPS and save it as xlsx."))
    return grids_from_text(text, team_size)


def _decode(content: bytes) -> str | None:
    for encoding in _likely_encodings(content):
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def _likely_encodings(content: bytes) -> list[str]:
    if marked := [encoding for mark, encoding in _MARKS if content.startswith(mark)]:
        return marked[:1]
    if content.count(0) >= max(content.count(b"\n"), 2):  # In UTF-16 every separator and line break has a zero.
        return ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    if any(word in content for word in _BIG5_HEADINGS):
        return ["utf-8", "cp950", "gb18030"]
    # Accents stand alone among plain letters, and GB18030 would take "ül" for one Chinese character.
    return ["utf-8", "gb18030" if re.search(rb"[\x80-\xff]{3}", content) else "cp1252", "gb18030"]
