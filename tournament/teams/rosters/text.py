"""From text, pasted or in a file, to a grid: a table if it has separators, otherwise free lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, islice

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.cells import phones_in
from tournament.teams.rosters.grid import Grid, check_extent, make_grid
from tournament.teams.rosters.headings import is_header, role_of
from tournament.teams.rosters.names import is_likely_name
from tournament.teams.rosters.roster import Role
from tournament.teams.rosters.typed_lines import grid_from_lines, is_numbered_list

_SEPARATORS = "\t,;|"
_SEPARATORS_NEEDING_A_HEADER = "，；、 "
_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SAMPLE_ROWS = 60


def grid_from_text(text: str, team_size: int) -> Grid:
    text = re.sub("\r*\n|[\r\u2028\u2029]", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    text = _EXCEL_HINT.sub("", text)  # Excel hides this line, so it has no row number.
    if separator := _separator(text):
        records = _records(text, separator)
        return make_grid("", _rejoined(records) if separator == "\t" and team_size > 1 else records)
    lines = text.rstrip().split("\n")
    check_extent(len(lines), 1)
    return grid_from_lines(lines, team_size)


def _rejoined(records: Iterator[list[str]]) -> Iterator[list[str]]:
    """Mend the rows of a table copied from Word, which breaks the line wherever a cell has two lines."""
    roles: list[Role | None] = []
    held: list[str] = []
    swallowed = 0
    for count, record in enumerate(records):
        if roles.count(Role.PLAYER) == 1 and _continues(held, record, roles):
            held = [*held[:-1], f"{held[-1]}\n{record[0]}", *record[1:]]
            swallowed += 1
            continue
        if count:
            yield from [held, *([] for _line in range(swallowed))]  # The rows below keep their lines' numbers.
        held, swallowed = record, 0
        if not roles and count < _SAMPLE_ROWS and len(record) > 1 and is_header(record):
            roles = list(map(role_of, record))
    yield held


def _continues(start: list[str], rest: list[str], roles: list[Role | None]) -> bool:
    if not start or not rest or len(start) + len(rest) - 1 > len(roles):
        return False
    lines = start[-1].rpartition("\n")[2].strip(), rest[0].strip()
    role = roles[len(start) - 1]
    return all(map(is_likely_name, lines)) if role is Role.PLAYER else role is Role.PHONE and all(map(phones_in, lines))


def _separator(text: str) -> str | None:
    lines = [line[:2000] for line in islice(filter(str.strip, io.StringIO(text)), _SAMPLE_ROWS)]
    samples = {mark: list(_reader("".join(lines), mark)) for mark in _SEPARATORS + _SEPARATORS_NEEDING_A_HEADER}
    numbered = is_numbered_list(lines)
    for separator, rows in samples.items():
        table = list(dropwhile(lambda row: len(row) < 2 or not is_header(row), rows))
        # Spaces cannot mark an empty cell and occur inside names, so they only count if every row comes out even.
        if table and not numbered and (separator != " " or len(set(map(len, table))) == 1):
            return separator
    for separator in _SEPARATORS:
        split = Counter(len(row) > 1 for row in dropwhile(lambda row: len(row) < 2, samples[separator]))
        if (
            split[True] > split[False]
            and split[True] >= min(2, len(lines))
            and not numbered
            and (separator == "\t" or len(lines) > 1)
        ):
            return separator
    return "," if samples[","] and is_header(samples[","][0]) and not numbered else None


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    if separator == " ":
        return (line.split() for line in io.StringIO(text))
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    row, unbalanced = 0, text.count('"') % 2
    try:
        for row, record in enumerate(_reader(text, separator), 1):
            # A quotation mark that is never closed would swallow the rows below it.
            if unbalanced and any("\n" in cell and cell.count(separator) > 1 for cell in record):
                raise _open_quote(row)
            yield record
    except csv.Error:
        raise _open_quote(row + 1) from None


def _open_quote(row: int) -> BadInput:
    return BadInput(_("Row %(row)s has a quotation mark that is never closed, or a cell far too long."), row=row)
