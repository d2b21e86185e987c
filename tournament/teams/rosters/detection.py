"""Proposes a layout: which worksheet, where its header is, and what each column holds."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from statistics import multimode

from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.teams.rosters import free_text
from tournament.teams.rosters.cells import is_note, is_nothing, looks_like_name, looks_like_unit, people_in, phones_in
from tournament.teams.rosters.grid import Grid
from tournament.teams.rosters.headings import (
    has_plain_heading,
    headings,
    is_header,
    is_second_header_row,
    is_serial,
    is_someone_else,
    ordinal,
    role_under,
    says_player,
)
from tournament.teams.rosters.layout import Layout, LayoutCorrection, Role

_SAMPLE_ROWS = 200
_NOT_THE_LIST = re.compile("说明|须知|示例|样例|范例|样表|instruction|example|sample|read ?me|notes", re.IGNORECASE)


def choose_layout(grids: Sequence[Grid], team_size: int, correction: LayoutCorrection) -> Layout:
    if not grids:
        raise BadInput(_("The roster is empty."))
    sheet = correction.sheet
    if sheet is None:
        sheet = max(range(len(grids)), key=lambda index: _promise(grids[index]))
    if not 0 <= sheet < len(grids):
        raise BadInput(_("The roster has no such sheet."), field="sheet")
    grid = grids[sheet]
    header_row = _header_row(grid) if correction.header_row is None else correction.header_row
    if not 0 <= header_row <= len(grid.rows):
        raise BadInput(_("The header row must be between 0 and %(last)s."), last=len(grid.rows), field="header_row")
    roles = _roles(grid, header_row, team_size) if correction.roles is None else correction.roles
    if len(roles) > grid.width:
        raise BadInput(_("The sheet has only %(count)s columns."), count=grid.width, field="roles")
    roles += (Role.IGNORE,) * (grid.width - len(roles))
    fill_units = _fills_units(grid, header_row, roles) if correction.fill_units is None else correction.fill_units
    return Layout(sheet, header_row, roles, fill_units)


def holds_a_list(grid: Grid) -> bool:
    meant, headed, _rows = _promise(grid)
    return meant and headed


def column_sample(grid: Grid, header_row: int, column: int) -> list[str]:
    rows = (row for row in grid.rows_below(header_row) if not is_note(next(filter(None, grid.row(row)))))
    cells = (grid.cell(row, column) for row in islice(rows, _SAMPLE_ROWS))
    return [cell for cell in cells if not is_nothing(cell)]


def names_per_cell(grid: Grid, header_row: int, column: int) -> int:
    """How many names the column's cells usually hold; 0 for an empty column."""
    return max(multimode(len(people_in(cell)) for cell in column_sample(grid, header_row, column)), default=0)


def _promise(grid: Grid) -> tuple[bool, bool, bool]:
    header_row = _named_header_row(grid)
    rows = islice(grid.rows_below(header_row), _SAMPLE_ROWS)
    named = any(_holds_names(cell) for row in rows for cell in grid.row(row))
    return named and not _NOT_THE_LIST.search(grid.name), named and header_row > 0, grid.width > 1


def _named_header_row(grid: Grid) -> int:
    rows = list(islice(grid.rows_below(0), _SAMPLE_ROWS))
    several = _usual_cells(grid, rows) > 1
    candidates = [row for row in rows if is_header(grid.row(row))]
    if len({grid.row(row) for row in candidates}) > max(2, len(rows) / 2):
        # Stand-in names such as 选手甲 make every team look like a header, so only a first row without them is one.
        candidates = [row for row in candidates[:1] if has_plain_heading(grid.row(row)) or _counts_players(grid, row)]
    wide = [row for row in candidates if _cells(grid, row) > 1 or has_plain_heading(grid.row(row))]
    found = next(iter(wide if several else wide or candidates), 0)
    while found and is_second_header_row(grid, found + 1):
        found += 1
    return found


def _counts_players(grid: Grid, row: int) -> bool:
    return all(re.fullmatch(r"\D+[1-4]", cell) for cell in grid.row(row))


def _header_row(grid: Grid) -> int:
    if grid.free_text:
        chatter = free_text.ROLES.index(Role.IGNORE)
        return next((row - 1 for row in grid.rows_below(0) if not grid.cell(row, chatter)), 0)
    if named := _named_header_row(grid):
        return named
    rows = list(islice(grid.rows_below(0), _SAMPLE_ROWS))
    least = min(2, _usual_cells(grid, rows))
    first = next((row for row in rows if _cells(grid, row) >= least and not _is_title(grid.row(row))), 1)
    if has_plain_heading(grid.row(first)):
        return first
    # A lone name above the first whole team is a team that lacks someone, and must not pass for a title.
    return max((row for row in rows if row < first and _is_title(grid.row(row))), default=0)


def _is_title(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 and bool(re.search(r"表$|名单|报名|比赛|[:：]|\d{4}|(?i:list|roster|entries)", filled[0]))


def _cells(grid: Grid, row: int) -> int:
    return sum(map(bool, grid.row(row)))


def _usual_cells(grid: Grid, rows: Sequence[int]) -> int:
    return max(multimode(_cells(grid, row) for row in rows))


def _roles(grid: Grid, header_row: int, team_size: int) -> tuple[Role, ...]:
    if grid.free_text:
        return free_text.ROLES[: grid.width]
    titles = headings(grid, header_row)
    samples = [column_sample(grid, header_row, column) for column in range(grid.width)]
    sizes = [names_per_cell(grid, header_row, column) for column in range(grid.width)]
    roles = _roles_by_heading(titles, samples)
    if Role.PLAYER in roles and (has_header(grid, header_row) or has_plain_heading(grid.row(header_row))):
        names_per_row = sum(size for size, role in zip(sizes, roles, strict=True) if role is Role.PLAYER)
        rows_per_team = max(team_size // max(names_per_row, 1), 1)
        doubtful = [column for column, title in enumerate(titles) if not says_player(title)]
        for column, title in enumerate(titles):
            counts_teams = is_serial(title) and _numbers_teams(grid, header_row, column, roles)
            if counts_teams or (roles[column] is Role.GROUP and _is_one_team_each(samples[column], rows_per_team)):
                roles[column] = Role.TEAM_NUMBER
            elif "代表队" in title and roles[column] is Role.TEAM_NAME and Role.UNIT not in roles:
                roles[column] = Role.UNIT
        return _without_surplus(roles, sizes, team_size, doubtful, Role.IGNORE)
    roles = [_role_by_content(sample) for sample in samples]
    if has_plain_heading(grid.row(header_row)):
        roles = [role_under(title) or role for title, role in zip(titles, roles, strict=True)]
    first = [roles.index(Role.PLAYER)] if Role.PLAYER in roles else []
    return _without_surplus(roles, sizes, team_size, first, Role.TEAM_NAME if Role.UNIT in roles else Role.UNIT)


def has_header(grid: Grid, header_row: int) -> bool:
    return is_header(grid.row(header_row)) or is_second_header_row(grid, header_row)


def _roles_by_heading(titles: Sequence[str], samples: Sequence[Sequence[str]]) -> list[Role]:
    roles: list[Role] = []
    about_someone_else = False
    for title, sample in zip(titles, samples, strict=True):
        role = role_under(title)
        if not title and roles[-1:] == [Role.PLAYER] and _mostly(sample, _holds_names):
            role = Role.PLAYER  # Under a heading that was merged across both columns.
        elif role is Role.TEAM_NUMBER and _mostly(sample, lambda cell: _holds_names(cell) and len(people_in(cell)) > 1):
            role = Role.PLAYER  # 一队, 二队, with the names right below.
        elif role is Role.TEAM_NAME and _mostly(sample, str.isdigit):
            role = Role.TEAM_NUMBER
        elif role is Role.PLAYER and _mostly(sample, lambda cell: not any(map(str.isalpha, cell))):
            role = Role.IGNORE
        if role is Role.PHONE and about_someone_else and not says_player(title) and not ordinal(title):
            role = Role.IGNORE
        if role is Role.PLAYER or is_someone_else(title):
            about_someone_else = role is not Role.PLAYER and not re.search("(?i)提交|昵称|微信|用户|submit|user", title)
        roles.append(role or Role.IGNORE)
    return roles


def _numbers_teams(grid: Grid, header_row: int, column: int, roles: Sequence[Role]) -> bool:
    """Whether a serial number counts teams of several rows, rather than the rows themselves."""
    if roles.count(Role.PLAYER) != 1:
        return False
    rows = (row for row in grid.rows_below(header_row) if grid.cell(row, roles.index(Role.PLAYER)))
    numbers = [grid.cell(row, column) for row in islice(rows, _SAMPLE_ROWS)]
    return any(numbers) and 3 * sum(below in ("", above) for above, below in pairwise(numbers)) >= len(numbers)


def _is_one_team_each(groups: Sequence[str], rows_per_team: int) -> bool:
    """Whether each group holds one team. 组 also means a pair, and such groups are not to be ranked apart."""
    counts = Counter(groups)
    return len(counts) > 2 and max(counts.values()) <= rows_per_team and _mostly(groups, _is_counted)


def _is_counted(label: str) -> bool:
    return bool(re.fullmatch(r"第?[\d一二三四五六七八九十]+[组队对]?", label))


def _role_by_content(sample: Sequence[str]) -> Role:
    repeats = len(sample) > 3 and len(set(sample)) <= len(sample) * 2 / 3
    if _mostly(sample, lambda cell: len(cell) >= 8 and bool(phones_in(cell)) and not _is_date_or_name(cell)):
        return Role.PHONE
    if _mostly(sample, lambda cell: bool(re.fullmatch(r"\d{1,4}-?[A-Z]?|[A-Z]-?\d{1,4}", cell))):
        return Role.TEAM_NUMBER if any(above == below for above, below in pairwise(sample)) else Role.IGNORE
    for role, ending in (Role.GROUP, "组"), (Role.TEAM_NAME, "队"):
        if sum(cell.endswith(ending) for cell in sample) > len(sample) / 2:
            return role
    if _mostly(sample, looks_like_unit):
        return Role.UNIT
    if _mostly(sample, _holds_names):
        return Role.UNIT if repeats else Role.PLAYER
    return Role.IGNORE


def _is_date_or_name(cell: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d-\d\d", cell)) or _holds_names(cell)


def _without_surplus(
    roles: list[Role], sizes: Sequence[int], team_size: int, doubtful: Sequence[int], instead: Role
) -> tuple[Role, ...]:
    """Give doubtful columns of names another role, if the other columns make whole teams only without them."""
    players = {column: sizes[column] or 1 for column, role in enumerate(roles) if role is Role.PLAYER}
    sure = sum(size for column, size in players.items() if column not in doubtful)
    if sure and sure % team_size == 0 and sum(players.values()) % team_size:
        return tuple(instead if column in players and column in doubtful else role for column, role in enumerate(roles))
    return tuple(roles)


def _fills_units(grid: Grid, header_row: int, roles: Sequence[Role]) -> bool:
    """Whether an empty unit means "as above". It does unless the list's author has another way to say that."""
    if grid.free_text or Role.UNIT not in roles:
        return False
    column = roles.index(Role.UNIT)
    if any(merge.left == column and merge.bottom > merge.top > header_row for merge in grid.merges):
        return False
    units = [grid.cell(row, column) for row in grid.rows_below(header_row)]
    repeated = sum(bool(above) and above == below for above, below in pairwise(units))
    return not repeated


def _holds_names(cell: str) -> bool:
    people = people_in(cell)
    return bool(people) and all(looks_like_name(person.name) for person in people)


def _mostly(sample: Sequence[str], test: Callable[[str], bool]) -> bool:
    return sum(map(test, sample)) > len(sample) / 2
