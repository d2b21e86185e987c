"""The third pass: what each row is. First by its own cells, then by the rows around it, and last by asking."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from scoring.messages import Message, excerpt
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.blocks import Block
from tournament.teams.rosters.cells import is_note
from tournament.teams.rosters.grid import Grid
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.lines import STAND_INS, Doubt, Line, read_line
from tournament.teams.rosters.names import (
    could_be_name,
    is_likely_name,
    is_western,
    split_name,
)
from tournament.teams.rosters.remarks import (
    is_leader,
)
from tournament.teams.rosters.roster import KIND_NAMES, Kind, Role, Size
from tournament.teams.rosters.whole_teams import admit_reserves, read_duties

ROW_CHOICES = (Kind.ENTRY, Kind.UNIT, Kind.GROUP, Kind.LEFT_OUT)

_WORTH_A_WARNING = (Kind.HIDDEN, Kind.STRUCK, Kind.WITHDRAWN, Kind.RESERVE, Kind.UNPARTNERED, Kind.OFFICIAL)


def read_rows(tables: Sequence[Sequence[Block]], size: Size, inquiry: Inquiry) -> list[Line]:
    """`tables` holds the blocks of each table of one sheet."""
    grid = tables[0][0].table.grid
    struck = {row for row, _column in grid.struck}
    lines = [
        Line(row, blocks, [person for block in blocks for cell in block.people(row) for person in cell])
        for blocks in tables
        for row in blocks[0].table.rows
        if grid.row(row) or row in struck
    ]
    if not lines:
        return []
    for line in lines:
        read_line(grid, line, line.row in struck)
        if size.is_team_event:
            read_duties(grid, line, size)
    _doubt_odd_names(grid, lines, size.side)
    _find_samples(grid, lines)
    _read_subheadings(grid, lines)
    _read_sections(lines)
    _doubt_loose_rows(grid, lines)
    if size.is_team_event:
        admit_reserves(lines, size)
    _doubt_leaders_and_hidden_rows(lines, size)
    _settle(grid, lines, inquiry)
    return lines


def _doubt_odd_names(grid: Grid, lines: Sequence[Line], team_size: int) -> None:
    """Under a heading a rare surname is no doubt, but a row with nothing like a name is. Elsewhere any odd word is."""

    def is_odd(name: str) -> bool:
        return (
            not is_likely_name(name)
            and not split_name(name, team_size)
            and not (is_western(name) and could_be_name(name))
        )

    entries = [line for line in lines if line.kind is Kind.ENTRY and line.people]
    names_are_likely = 2 * sum(bool(line.likely_names) for line in entries) >= len(entries)
    for line in entries:
        odd = [person.name for person in line.people if is_odd(person.name) and len(person.name) <= 100]
        headed = line.blocks[0].table.header_row > 0
        if not odd or line.doubt or not (names_are_likely or not headed):
            continue
        alone = _is_alone(grid, line) and grid.width > 1
        if not headed or (len(odd) == len(line.people) and (alone or len(odd) > 1 or len(odd[0]) > 4)):
            is_chatter = names_are_likely and line.likely_names <= 2 * len(odd)
            line.read_as(Kind.LEFT_OUT if is_chatter else Kind.ENTRY, Doubt.NO_NAME)


def _find_samples(grid: Grid, lines: Sequence[Line]) -> None:
    """Doubt 张三 and 李四 at the top of a list of other names, and whatever follows a line that only says 示例."""
    entries = [line for line in lines if line.kind is Kind.ENTRY and line.people]
    stand_ins = {line.row for line in entries if all(person.name.lstrip("例如") in STAND_INS for person in line.people)}
    if entries and entries[0].row in stand_ins and len(stand_ins) <= len(entries) / 2:
        entries[0].read_as(Kind.SAMPLE, Doubt.SAMPLE)
    for above, line in pairwise(lines):
        if above.kind is Kind.SAMPLE and line.kind is Kind.ENTRY:
            if line.row in stand_ins:
                line.read_as(Kind.SAMPLE, Doubt.SAMPLE)
            elif len(above.text) < 7 and _is_alone(grid, above):
                line.doubt = Doubt.SAMPLE


def _is_alone(grid: Grid, line: Line) -> bool:
    return sum(map(bool, grid.row(line.row))) == 1


def _read_subheadings(grid: Grid, lines: Sequence[Line]) -> None:
    """Decide the lone words that stand right above entries: a unit where others like them are, else a question."""
    has_units = any(
        line.kind is Kind.UNIT and not line.labelled and line.row > line.blocks[0].table.header_row for line in lines
    )
    started = False
    for line, below in pairwise(lines):
        table = line.blocks[0].table
        started = started or line.kind is Kind.ENTRY
        unplaced = line.kind is Kind.NOTE or (line.doubt is Doubt.STRAY and len(line.text) < 4)
        lone = unplaced and _is_alone(grid, line) and line.row > table.header_row
        if not lone or not (below.kind is Kind.ENTRY or (started and below.kind is Kind.HEADING)):
            continue
        restarts = any(grid.cell(below.row, column) == "1" for column in line.columns(Role.SERIAL))
        if (
            grid.lines
            and not (restarts and (started or has_units))
            and not (started and re.search("以下|[:：]$", grid.lines[line.row - 1]))
        ):
            line.kind = Kind.CHATTER
        elif (
            len(line.text) > 15
            or is_note(line.text)
            or re.search("以下|[，。:：]", line.text)
            or (started and _has(grid, below, Role.UNIT))
        ):
            line.section = Kind.ENTRY if started else None
        elif has_units and restarts:
            line.kind = Kind.UNIT
        elif started or table.header_row:
            line.read_as(Kind.UNIT if has_units or not started else Kind.NOTE, Doubt.SUBHEADING)
            line.section = Kind.ENTRY if line.kind is Kind.NOTE else None


def _read_sections(lines: Sequence[Line]) -> None:
    """Carry 裁判组 or 候补 down to the rows below. Where it is unclear how far that holds, doubt them."""
    section: Kind | None = None  # `ENTRY` for rows that are probably entries, but have to be asked about.
    last: Line | None = None
    titles: set[str] = set()
    seen: set[Kind] = set()
    for above, line in pairwise([lines[0], *lines]):
        if line.section:
            section = line.section
        elif line.kind is Kind.TITLE and not last:
            titles.add(line.text)
        elif line.kind is Kind.TITLE and line.text not in titles:
            section = Kind.ENTRY
        elif line.kind in (Kind.UNIT, Kind.GROUP):
            # The first of its kind below entries that had none may as well be 赛务组 or 校工会.
            is_late = (
                last
                and line.kind not in seen
                and not line.labelled
                and (line.kind is Kind.GROUP or not line.columns(Role.UNIT))
            )
            section = Kind.ENTRY if is_late or (section and section is not Kind.ENTRY) else None
            seen.add(line.kind)
        elif line.kind is Kind.ENTRY and section and section is not Kind.ENTRY:
            line.read_as(section, None if last else Doubt.APART)
        elif line.kind is Kind.ENTRY:
            if section or (last and last.blocks is not line.blocks and above.kind is not Kind.UNIT):
                section, line.doubt = Kind.ENTRY, line.doubt or Doubt.APART
            last = line


def _doubt_loose_rows(grid: Grid, lines: Sequence[Line]) -> None:
    """Doubt an entry that lacks the number or the unit that the others have, where something parts it from them."""
    entries = [line for line in lines if line.kind is Kind.ENTRY]
    numbered = {line.row for line in entries if _has(grid, line, Role.SERIAL, Role.TEAM_NUMBER)}
    first = min(numbered, default=len(grid.rows))
    for above, line in pairwise([lines[0], *lines]):
        if (
            line.kind is not Kind.ENTRY
            or line.doubt
            or line.row in numbered
            or len(line.people) < line.blocks[0].usual_names
        ):
            continue
        after_gap = above.row < line.row - 1 or above.kind in (Kind.NOTE, Kind.TITLE) or above.doubt is Doubt.APART
        after_end = above.row < line.row - 2 or (above.kind is Kind.NOTE and re.match("[合总]计", above.text))
        after_duty = above.kind in (Kind.OFFICIAL, Kind.RESERVE) and not (above.leader or above.named)
        if (
            ((after_gap or after_duty) and line.row > first)
            or (after_duty and line.columns(Role.UNIT) and not _has(grid, line, Role.UNIT))
            or (line.columns(Role.SERIAL) and len(numbered) > len(entries) / 2)
            or (after_end and line is not entries[0])
        ):
            line.doubt = Doubt.APART


def _has(grid: Grid, line: Line, *roles: Role) -> bool:
    return any(grid.shown(line.row, column) for column in line.columns(*roles))


def _doubt_leaders_and_hidden_rows(lines: Sequence[Line], size: Size) -> None:
    entries = [line for line in lines if line.kind is Kind.ENTRY]
    leaders = [line for line in lines if line.leader and line.kind is Kind.OFFICIAL and line.blocks[0].usual_names == 1]
    leaders = [line for line in leaders if line.likely_names]
    people = sum(len(line.people) for line in entries)
    if people < size.players if size.is_team_event else people % size.players:
        for line in leaders:
            line.read_as(Kind.ENTRY, Doubt.LEADER)
    elif size.players == 1:
        for line in leaders:
            line.doubt = None if is_leader(line.text) else Doubt.LEADER
    hidden = [line for line in lines if line.kind is Kind.HIDDEN and line.likely_names]
    if len(hidden) >= max(len(entries), 2):
        for line in hidden:
            line.doubt = Doubt.HIDDEN


def _settle(grid: Grid, lines: Sequence[Line], inquiry: Inquiry) -> None:
    """Apply the organizer's choices for single rows, ask about the other doubts, and name the people left out."""
    doubted: defaultdict[Doubt, list[Line]] = defaultdict(list)
    for line in lines:
        if kind := inquiry.chosen(inquiry.key("row", line.row), ROW_CHOICES):
            line.read_as(kind)
        elif line.doubt:
            doubted[line.doubt].append(line)
    for doubt, alike in doubted.items():
        kinds: list[Kind] = [alike[0].kind if alike[0].kind in (Kind.ENTRY, Kind.UNIT, Kind.NOTE) else Kind.LEFT_OUT]
        if doubt is Doubt.SUBHEADING:
            kinds += [Kind.UNIT, Kind.GROUP, Kind.NOTE]
        elif doubt is not Doubt.STRAY:
            kinds += [Kind.ENTRY, Kind.LEFT_OUT]
        message = Message(doubt.value, text=_quoted(grid, alike[0].row))
        answer = inquiry.ask(
            doubt.name.lower(), (line.row for line in alike), message, {kind: KIND_NAMES[kind] for kind in kinds}
        )
        for line in alike:
            line.kind = line.kind if answer is Kind.LEFT_OUT and line.kind is not Kind.ENTRY else answer
    for kind in _WORTH_A_WARNING:
        if rows := [
            line.row
            for line in lines
            if line.kind is kind
            and not (line.doubt or line.leader or line.named)
            and (line.likely_names or kind is Kind.STRUCK)
        ]:
            inquiry.warn(rows, Message(_("Set aside: %(reason)s."), reason=KIND_NAMES[kind]))


def _quoted(grid: Grid, row: int) -> str:
    return excerpt(grid.lines[row - 1] if grid.lines else " ".join(" ".join(grid.row(row)).split()))
