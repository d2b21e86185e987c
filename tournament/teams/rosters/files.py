"""From files' bytes to grids. The content decides what kind of file it is, never the name."""

import io
import json
import pickle
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.teams.rosters import documents
from tournament.teams.rosters.grid import (
    MAX_COLUMNS,
    MAX_FILES,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    Grid,
    check_extent,
    check_size,
    check_together,
    grid_from_json,
    too_many_rows,
)
from tournament.teams.rosters.tables import upright
from tournament.teams.rosters.text import grid_from_text
from tournament.teams.rosters.typed_lines import sorted_if_typed

MAX_SECONDS = 30

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5", "cp1252")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]|\A\s*(%PDF|\{\\rtf|[\[{]\s*[\[{\"])")
_WEB_TABLE = re.compile(r"<tr\b[^<>]*>\s*<t[dh]\b", re.IGNORECASE)
_MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table|meta|head|style|body|div)|MIME-Version:)", re.IGNORECASE)


class Source(NamedTuple):
    name: str
    content: bytes | str
    """A file's bytes, or pasted text."""


def open_sources(sources: Sequence[Source], team_size: int) -> tuple[Grid, ...]:
    """Return the sources' worksheets in order. The limits hold for all of them together."""
    if len(sources) > MAX_FILES:
        raise BadInput(_("At most %(limit)s files can be imported at once."), limit=MAX_FILES)
    check_size(sum(len(each.encode(errors="replace") if isinstance(each, str) else each) for _name, each in sources))
    opened: dict[int, list[Grid]] = {}
    for_process: dict[int, Source] = {}
    unpacked = 0
    for index, (name, content) in enumerate(sources):
        with _naming(name, sources):
            if isinstance(content, bytes) and content.startswith((_ZIP, _COMPOUND_FILE)):
                unpacked += _unpacked_size(content)
                for_process[index] = Source(name, content)
            elif _is_web_page(text := content if isinstance(content, str) else _decode(content)):
                for_process[index] = Source(name, text)
            else:
                opened[index] = [grid_from_text(text, team_size)]
        check_together([grid for grids in opened.values() for grid in grids])
    if unpacked > MAX_UNPACKED_BYTES:
        raise _too_large_unpacked()
    answers = _run_process([source.content for source in for_process.values()])
    for index, source in for_process.items():
        with _naming(source.name, sources):
            opened[index] = [sorted_if_typed(grid, team_size) for grid in _grids(next(answers, None), source.content)]
    grids = []
    for index, source in enumerate(sources):
        filled = [upright(grid) for grid in opened[index] if grid.rows]
        with _naming(source.name, sources):
            if not filled:
                raise BadInput(_("The roster is empty."))
        grids += [replace(grid, file=source.name) for grid in filled + [grid for grid in opened[index] if grid.hidden]]
    check_together(grids)
    return tuple(grids)


@contextmanager
def _naming(name: str, sources: Sequence[Source]) -> Iterator[None]:
    try:
        yield
    except BadInput as refusal:
        if len(sources) == 1:
            raise
        raise BadInput(_("%(file)s: %(problem)s"), file=name, problem=refusal.message) from None


def _decode(content: bytes) -> str:
    import chardet  # Only now, as its models take memory.

    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    text = content.decode(encoding, errors="replace") if encoding else None
    if text is None or _NOT_TEXT.search(text):
        raise BadInput(
            _("This is not a spreadsheet, a Word document or text. Choose an xlsx, xls, ods, docx or CSV file.")
        )
    return text


def _is_web_page(text: str) -> bool:
    if _WEB_TABLE.search(text) and not text.startswith("MIME-Version:"):
        return True
    if _MARKUP.match(text):
        raise BadInput(_("This file is a web page or XML inside. Open it in Excel or WPS and save it as xlsx."))
    return False


def _unpacked_size(content: bytes) -> int:
    if not content.startswith(_ZIP):
        return len(content)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _unreadable() from None


def _run_process(contents: list[bytes | str]) -> Iterator[dict[str, Any]]:
    """Read documents in a process of their own, as a tiny file can ask for gigabytes or crash its reader.

    The answers stop short at the document that did.
    """
    command = [sys.executable, "-m", documents.__name__, str(MAX_ROWS), str(MAX_COLUMNS), str(MAX_UNPACKED_BYTES)]
    root = Path(__file__).parents[3]
    try:
        done = subprocess.run(command, input=pickle.dumps(contents), capture_output=True, timeout=MAX_SECONDS, cwd=root)
        output = done.stdout
    except subprocess.TimeoutExpired as late:
        output = late.stdout or b""
    yield from map(json.loads, output.split(b"\n")[:-1])


def _grids(answer: dict[str, Any] | None, content: bytes | str) -> list[Grid]:
    match answer:
        case {"sheets": sheets}:
            return list(map(grid_from_json, sheets))
        case {"refused": ["extent", rows, columns]}:
            check_extent(rows, columns)
        case {"refused": ["rows"]}:
            raise too_many_rows()
        case {"refused": ["text"]}:
            raise _too_large_unpacked()
        case {"refused": ["locked"]}:
            raise BadInput(_("This workbook has a password. Save a copy without one, and choose that."))
    if isinstance(content, bytes) and "WordDocument".encode("utf-16-le") in content:
        raise BadInput(_("This is an old Word document. Save it as docx, or copy its table and paste it here."))
    raise _unreadable()


def _unreadable() -> BadInput:
    return BadInput(
        _(
            "This file cannot be read: it is damaged, or reaches far beyond %(rows)s rows and %(columns)s columns. "
            "Copy the list into a new workbook, or paste it here."
        ),
        rows=MAX_ROWS,
        columns=MAX_COLUMNS,
    )


def _too_large_unpacked() -> BadInput:
    return BadInput(
        _("A roster can unpack to at most %(limit)s MB. Copy the list into a new workbook."),
        limit=MAX_UNPACKED_BYTES // MEGABYTE,
    )
