"""Walks the rows below the header, taking the players from each and passing over whatever else forms carry."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import eq

from scoring.messages import excerpt, pgettext
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.blocks import Block
from tournament.teams.rosters.cells import (
    Person,
    is_note,
    is_nothing,
    is_sentence,
    looks_like_name,
    looks_like_unit,
    one_line,
    people_in,
    phones_in,
)
from tournament.teams.rosters.grid import Grid
from tournament.teams.rosters.headings import has_plain_heading, is_header, plain, role_of
from tournament.teams.rosters.layout import Layout, Role
from tournament.teams.rosters.roster import ListedTeam, Problem, error, warning

_DITTO = re.compile(r'同上|〃|"|″|ditto', re.IGNORECASE)
_EXAMPLE = re.compile(r"[(（]?(例如?|示例|样例|范例|举例|example|e\.g\.)([:：)）\s]|$)", re.IGNORECASE)
_OFFICIAL = re.compile("领队|教练员?|联系人|替补(队员)?|coach|leader|substitute", re.IGNORECASE)
_UNIT_OF_THE_FORM = re.compile(
    r"(?:单位|部门|工会|学院)(?:名称)?(?:[(（][^)）]*[)）])?[:：]\s*([^\s(（:：_]*)(?:[\s(（_]|$)"
)


def read_rows(grid: Grid, layout: Layout, blocks: Sequence[Block]) -> Iterator[ListedTeam | Problem]:
    duties = _duty_columns(grid, layout)
    above = {_words(grid.row(row)) for row in range(1, layout.header_row + 1)}
    units = _Units(layout.fill_units)
    names_units_between = grid.free_text or not layout.columns(Role.UNIT)
    for row in grid.rows_below(0):
        cells = grid.row(row)
        if names_units_between and (unit := _unit_heading(cells)):
            units.of_section = unit
        elif row < layout.header_row and _is_team(grid, row, blocks[0]):
            yield from _skipped(row, cells)
        elif row <= layout.header_row or _repeats(cells, above) or _is_footer(grid, row, blocks):
            continue
        elif has_plain_heading(cells) and is_header(cells):
            if _roles(cells) != _roles(grid.row(layout.header_row)):
                yield error(row, _("The columns change here. Import each table separately."))
        elif _is_aside(grid, row, duties):
            yield from _skipped(row, cells)
        else:
            found = [item for index, block in enumerate(blocks) for item in _read_block(grid, row, block, units, index)]
            yield from found or _skipped(row, cells)
    if units.inherited:
        text = _("An empty unit was taken from the row above in rows %(rows)s.")
        yield warning(units.inherited[0], text, rows=units.inherited)


@dataclass
class _Units:
    """What the rows so far have said about units, for the rows that say nothing."""

    fill: bool
    of_section: str = ""
    last: dict[int, str] = field(default_factory=dict)
    inherited: list[int] = field(default_factory=list)

    def resolve(self, row: int, block: int, written: str, *, empty: bool) -> str:
        if not (empty and self.fill) and not _DITTO.fullmatch(written):
            self.last[block] = written
        elif empty and self.last.get(block):
            self.inherited.append(row)
        return self.last.get(block) or self.of_section


def _skipped(row: int, cells: Sequence[str]) -> Iterator[Problem]:
    text = " ".join(cell for cell in cells if not is_nothing(cell))
    if any(map(str.isalpha, text)):
        yield warning(
            row,
            _("“%(text)s” was not read as a team.", pgettext("singles", "“%(text)s” was not read as a player.")),
            text=excerpt(text),
        )


def _roles(cells: Sequence[str]) -> dict[int, Role]:
    return {column: role for column, cell in enumerate(cells) if (role := role_of(cell)) and role is not Role.IGNORE}


def _words(cells: Sequence[str]) -> tuple[str, ...]:
    return tuple(plain(cell) for cell in cells if cell)


def _repeats(cells: Sequence[str], above: Iterable[tuple[str, ...]]) -> bool:
    """Whether the row has the words of one above the teams, as the top of each printed page does."""
    filled = [cell for cell in cells if cell]
    return any(len(words) == len(filled) and all(map(eq, words, map(plain, filled))) for words in above)


def _is_footer(grid: Grid, row: int, blocks: Sequence[Block]) -> bool:
    """A note, total or signature line. A row that also names players is a team, whatever it starts with."""
    first = next((cell for cell in grid.row(row) if not cell.isdigit() and cell), "")
    if not is_note(first):
        return False
    cells = [grid.cell(row, column) for column in blocks[0].columns[Role.PLAYER]]
    names = [person.name for cell in cells if not is_note(cell) for person in people_in(cell)]
    return sum(map(looks_like_name, names)) < max(blocks[0].usual_names, 2)


def _is_team(grid: Grid, row: int, block: Block) -> bool:
    """Whether a row above the header is a whole team, which must not be dropped unmentioned."""
    cells = [grid.cell(row, column) for column in block.columns[Role.PLAYER]]
    names = [person.name for cell in cells if not role_of(cell) for person in people_in(cell)]
    return len(names) == block.usual_names > 1 and all(map(looks_like_name, names))


def _is_example(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(_EXAMPLE.match(filled[0]) or _EXAMPLE.fullmatch(filled[-1]))


def _is_aside(grid: Grid, row: int, duties: Sequence[int]) -> bool:
    """An example, a sentence across the table, or an official listed among the players."""
    filled = [cell for cell in grid.row(row) if cell]
    return (
        _is_example(filled)
        or (len(filled) == 1 and not grid.free_text and is_sentence(filled[0]) and not _is_one_long_word(filled[0]))
        or any(_OFFICIAL.fullmatch(grid.cell(row, column)) for column in duties)
    )


def _is_one_long_word(text: str) -> bool:
    return len(text) > 100 and text.isalpha()


def _duty_columns(grid: Grid, layout: Layout) -> list[int]:
    """Columns that say of each person whether they play."""
    return [
        column
        for column in layout.columns(Role.IGNORE)
        if any(grid.cell(row, column) in ("队员", "选手", "运动员") for row in grid.rows_below(layout.header_row))
    ]


def _unit_heading(cells: Sequence[str]) -> str:
    """The unit of the rows below, where a line names it in place of a column."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and looks_like_unit(filled[0]) and looks_like_name(filled[0]):
        return one_line(filled[0])
    found = _UNIT_OF_THE_FORM.search(" ".join(filled)[:200])
    return found[1] if found else ""


def _read_block(grid: Grid, row: int, block: Block, units: _Units, index: int) -> Iterator[ListedTeam | Problem]:
    def texts(role: Role) -> list[str]:
        return list(dict.fromkeys(filter(None, (one_line(grid.shown(row, column)) for column in block.columns[role]))))

    def text(role: Role) -> str:
        return next(iter(texts(role)), "")

    players, problems = _read_players(grid, row, block)
    yield from problems
    empty = not any(grid.shown(row, column) for column in block.columns[Role.UNIT])
    if empty and not players:
        return
    unit = units.resolve(row, index, text(Role.UNIT), empty=empty)
    if players:
        if len(texts(Role.UNIT)) > 1:
            yield several_units(row, texts(Role.UNIT))
        # Of a serial number and a team number, the one nearer the names is the team's.
        number = next(reversed(texts(Role.TEAM_NUMBER)), "")
        yield ListedTeam(row, players, unit, text(Role.TEAM_NAME), text(Role.GROUP), number)


def several_units(row: int, units: Sequence[str]) -> Problem:
    return warning(row, _("Several units are given (%(units)s); the first is used."), units=list(map(excerpt, units)))


def _read_players(grid: Grid, row: int, block: Block) -> tuple[tuple[Person, ...], list[Problem]]:
    problems = []
    phones = []
    for column in block.phones:
        cell = "" if column is None else grid.cell(row, column)
        if (found := phones_in(cell)) is None:
            problems.append(
                warning(row, _("“%(text)s” is not a whole phone number, and was left out."), text=excerpt(cell))
            )
        phones.append(found or [])
    cells = [people_in(grid.cell(row, column)) for column in block.columns[Role.PLAYER]]
    if not any(cells):
        return (), [error(row, _("There is a phone number but no name."))] if any(phones) else []
    if len(phones) != len(cells):
        # The columns do not pair off, so the numbers go to the players in order.
        cells = [[person for people in cells for person in people]]
        phones = [[phone for found in phones for phone in found or [""]]]
    players = (
        replace(person, phone=person.phone or (numbers[index] if index < len(numbers) else ""))
        for people, numbers in zip(cells, phones, strict=True)
        for index, person in enumerate(people)
    )
    return tuple(players), problems
