"""Walks the rows below the header, taking the players from each and passing over whatever else forms carry."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scoring.messages import excerpt
from scoring.messages import gettext_noop as _
from tournament.sheets.rosters.blocks import Block
from tournament.sheets.rosters.cells import (
    Person,
    is_note,
    is_nothing,
    is_sentence,
    looks_like_name,
    one_line,
    people_in,
    phones_in,
)
from tournament.sheets.rosters.grid import Grid
from tournament.sheets.rosters.headings import has_plain_heading, is_header, plain
from tournament.sheets.rosters.layout import Layout, Role
from tournament.sheets.rosters.roster import Listed, Problem, error, warning

_DITTO = re.compile(r'同上|〃|"|″|ditto', re.IGNORECASE)
_EXAMPLE = re.compile(r"[(（]?(例如?|示例|样例|范例|举例|example|e\.g\.)([:：)）\s]|$)", re.IGNORECASE)
_OFFICIAL = re.compile("领队|教练员?|联系人|替补(队员)?|coach|leader|substitute", re.IGNORECASE)
_UNIT_OF_THE_FORM = re.compile(
    r"(?:单位|部门|工会|学院)(?:名称)?(?:[(（][^)）]*[)）])?[:：]\s*([^\s(（:：_]*)(?:[\s(（_]|$)"
)
_SKIPPED = _("“%(text)s” was not read as a team.")


def read_rows(grid: Grid, layout: Layout, blocks: Sequence[Block]) -> Iterator[Listed | Problem]:
    above = {_words(grid.row(row)) for row in range(1, layout.header_row + 1)}
    duties = _duty_columns(grid, layout)
    units = dict.fromkeys(range(len(blocks)), "")
    inherited: list[int] = []
    form_unit = "" if layout.columns(Role.UNIT) else _unit_of_the_form(grid, layout.header_row)
    for row in grid.rows_below(layout.header_row):
        cells = grid.row(row)
        if _words(cells) in above or (has_plain_heading(cells) and is_header(cells)) or _is_footer(grid, row, blocks):
            continue
        passed_over = _is_aside(grid, row, duties)
        found = False
        for index, block in enumerate(blocks):
            listed, problems = _read_block(grid, row, block)
            found = found or bool(listed.players or problems)
            inherits = layout.fill_units and not any(grid.shown(row, column) for column in block.columns[Role.UNIT])
            if inherits and units[index] and listed.players and not passed_over:
                inherited.append(row)
            if not inherits and not _DITTO.fullmatch(listed.unit) and not _is_example(cells):
                units[index] = listed.unit
            if not passed_over:
                yield from problems
                yield from [replace(listed, unit=units[index] or form_unit)] if listed.players else []
        text = " ".join(cell for cell in cells if not is_nothing(cell))
        if passed_over or (not found and any(map(str.isalpha, text))):
            yield warning(row, _SKIPPED, text=excerpt(text))
    if inherited:
        yield warning(inherited[0], _("An empty unit was taken from the row above in rows %(rows)s."), rows=inherited)


def _words(cells: Sequence[str]) -> tuple[str, ...]:
    return tuple(plain(cell) for cell in cells if cell)


def _is_footer(grid: Grid, row: int, blocks: Sequence[Block]) -> bool:
    """A note, total or signature line. A row that also names players is a team, whatever it starts with."""
    first = next((cell for cell in grid.row(row) if not cell.isdigit() and cell), "")
    if not is_note(first):
        return False
    cells = [grid.cell(row, column) for column in blocks[0].columns[Role.PLAYER]]
    names = [person.name for cell in cells if not is_note(cell) for person in people_in(cell)]
    return sum(map(looks_like_name, names)) < max(blocks[0].usual_names, 2)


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


def _unit_of_the_form(grid: Grid, header_row: int) -> str:
    """A unit's own form names it once, above the table."""
    lines = (" ".join(filter(None, grid.row(row)))[:200] for row in range(1, header_row))
    return next((found[1] for line in lines if (found := _UNIT_OF_THE_FORM.search(line))), "")


def _read_block(grid: Grid, row: int, block: Block) -> tuple[Listed, list[Problem]]:
    def texts(role: Role) -> list[str]:
        return list(dict.fromkeys(filter(None, (one_line(grid.shown(row, column)) for column in block.columns[role]))))

    def text(role: Role) -> str:
        return next(iter(texts(role)), "")

    players, problems = _read_players(grid, row, block)
    if players and len(units := texts(Role.UNIT)) > 1:
        problems.append(several_units(row, units))
    # Of a serial number and a team number, the one nearer the names is the team's.
    number = next(reversed(texts(Role.TEAM_NUMBER)), "")
    return Listed(row, players, text(Role.UNIT), text(Role.TEAM_NAME), text(Role.GROUP), number), problems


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
