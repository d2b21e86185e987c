"""The second pass: what each column holds, by its heading if that is known and otherwise by its content."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from scoring.messages import Message, excerpt
from scoring.messages import gettext_noop as _
from tournament.teams.rosters import typed_lines
from tournament.teams.rosters.cells import is_group, is_plainly_a_unit, number_in, phones_in, simplified
from tournament.teams.rosters.grid import column_letter
from tournament.teams.rosters.headings import (
    duty_under,
    is_given_name,
    is_someone_else,
    ordinal,
    plain,
    role_under,
    says_player,
)
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.names import (
    Duty,
    could_be_name,
    is_likely_name,
    is_unit,
    is_western,
    people_in,
    split_name,
)
from tournament.teams.rosters.remarks import has_remark, is_leader
from tournament.teams.rosters.roster import ROLE_NAMES, Columns, Role, Size
from tournament.teams.rosters.tables import Table

Guess = tuple[Role, ...]  # The roles that a column may have, the likeliest first. More than one is a question.


def read_columns(table: Table, size: Size, inquiry: Inquiry) -> Columns:
    later_table = (table.rows.start,) if table.rows.start > 1 else ()
    keys = tuple(inquiry.key("column", column, *later_table) for column in range(table.grid.width))
    chosen = [inquiry.chosen(key, Role) for key in keys]
    guesses = _guess_typed(table) if table.grid.lines else _guess(table, size)
    roles = []
    for column, (key, given, guess) in enumerate(zip(keys, chosen, guesses, strict=True)):
        if len(guess) > 1:
            options = {role: ROLE_NAMES[role] for role in (*guess, given or guess[0])}
            roles.append(inquiry.ask_under(key, [min(_filled(table, column))], _question(table, column), options))
        else:
            roles.append(given or guess[0])
    return Columns(table.rows, table.header_row, tuple(roles), keys)


def _question(table: Table, column: int) -> Message:
    examples = [
        excerpt(cell, 12) for cell in list(dict.fromkeys(table.samples[column] or _filled(table, column).values()))[:3]
    ]
    if table.grid.lines:
        return Message(_("The lines hold more than names: %(examples)s. What is that?"), examples=examples)
    title = excerpt(" ".join(table.titles[column].split()), 12)
    name = f"{column_letter(column)} ({title})" if title else column_letter(column)
    if is_leader(table.titles[column]):
        text = _("Column %(column)s names leaders, such as %(examples)s. Are they players too?")
    else:
        text = _("What does column %(column)s hold? It has %(examples)s.")
    return Message(text, column=name, examples=examples)


def _guess_typed(table: Table) -> list[Guess]:
    """Words beside the names are units if they recur or most lines name a unit, and otherwise probably nicknames."""
    guesses: list[Guess] = [(role,) for role in typed_lines.ROLES]
    units, names, spare, serials = (
        list(_filled(table, column).values())
        for column in (typed_lines.UNITS, typed_lines.PLAYERS, typed_lines.SPARE_WORDS, typed_lines.SERIALS)
    )
    players = _filled(table, typed_lines.PLAYERS)
    if spare and (2 * len(units) >= len(names) or len(set(spare)) < len(spare)):
        guesses[typed_lines.SPARE_WORDS] = (Role.UNIT, Role.IGNORE, Role.TEAM_NAME)
    elif spare:
        guesses[typed_lines.SPARE_WORDS] = (Role.IGNORE, Role.UNIT, Role.TEAM_NAME)
        if 0 < len(set(units)) == len(units) < len(spare):
            guesses[typed_lines.UNITS] = (Role.UNIT, Role.IGNORE)
    beside_names = [unit for row, unit in _filled(table, typed_lines.UNITS).items() if row in players]
    if (
        len(set(units)) == len(units)
        and 0 < 2 * len(beside_names) < len(names)
        and not any(map(is_plainly_a_unit, units))
    ):
        guesses[typed_lines.UNITS] = (Role.UNIT, Role.IGNORE)
    if _may_number_teams(serials):
        guesses[typed_lines.SERIALS] = (Role.SERIAL, Role.TEAM_NUMBER)
    return guesses[: table.grid.width]


def _filled(table: Table, column: int) -> dict[int, str]:
    """Return the column's cells below the header, by row."""
    rows = range(table.header_row + 1, table.rows.stop)
    return {row: cell for row in rows if (cell := table.grid.cell(row, column))}


def _guess(table: Table, size: Size) -> list[Guess]:
    known, team_size = _known_roles(table, size), size.most
    guesses: dict[int, Guess] = {column: (role,) for column, role in enumerate(known) if role}
    unknown = [column for column, role in enumerate(known) if not role]
    for column in unknown:
        if role := _by_content(table, column):
            guesses[column] = (Role.IGNORE if role in known and role is not Role.PHONE else role,)
    headed = sum(table.names_per_cell(column) or 1 for column, role in enumerate(known) if role is Role.PLAYER)
    missing = 0 if headed and size.is_team_event else team_size - headed  # There a row may hold any part of a team.
    named = [column for column in unknown if column not in guesses and _holds_people(table.samples[column], team_size)]
    guesses |= _guess_people(table, named, missing, team_size)
    missing -= sum(table.names_per_cell(column) for column in named if guesses[column][0] is Role.PLAYER)
    # What is left holds words of no known kind. It matters if players or the unit are still wanted.
    for column in reversed([column for column in unknown if column not in guesses]):
        sample = table.samples[column]
        if (
            missing > 0
            and _is_full(table, column)
            and not _repeats(sample)
            and (Role.PLAYER not in known or _is_short(table, known))
        ):
            guesses[column] = (Role.PLAYER, Role.FAMILY_NAME, Role.UNIT, Role.IGNORE)
            missing -= table.names_per_cell(column)
        elif not any(guess[0] is Role.UNIT for guess in guesses.values()):
            guesses[column] = (Role.UNIT, Role.TEAM_NAME, Role.PLAYER, Role.FAMILY_NAME, Role.IGNORE)
        elif _is_full(table, column) and not table.titles[column]:
            guesses[column] = (Role.TEAM_NAME, Role.PLAYER, Role.IGNORE)
    for column, title in enumerate(table.titles):
        sample = table.samples[column]
        if missing == 1 < team_size and is_leader(title) and _is_full(table, column) and not _repeats(sample):
            guesses[column] = (Role.PLAYER, Role.IGNORE)
        elif guesses.get(column) == (Role.SERIAL,) and "序" not in title and _may_number_teams(sample):
            guesses[column] = (
                (Role.IGNORE,) if Role.TEAM_NUMBER in known or plain(title) == "id" else (Role.TEAM_NUMBER, Role.SERIAL)
            )
    return [guesses.get(column, (Role.IGNORE,)) for column in range(table.grid.width)]


def _known_roles(table: Table, size: Size) -> list[Role | None]:
    roles = _by_heading(table)
    if not size.is_team_event or roles.count(Role.PLAYER) > size.most:
        _drop_surplus_players(table, roles, size.players)
    if size.is_team_event:
        _add_leader_and_reserves(table, roles)
    return roles


def _by_heading(table: Table) -> list[Role | None]:
    """Return the role that each heading gives, unless the column's content belies it."""
    roles: list[Role | None] = []
    about_someone_else = False
    for column, (title, sample) in enumerate(zip(table.titles, table.samples, strict=True)):
        role = _checked(role_under(title), sample)
        if not title and roles[-1:] == [Role.PLAYER] and _mostly(sample, _names_people):
            role = Role.PLAYER  # Under a heading that was merged across both columns.
        elif (
            not sample and (not title or (column and title == table.titles[column - 1] and _is_covered(table, column)))
        ) or (role is Role.PHONE and about_someone_else and not says_player(title) and not ordinal(title)):
            role = Role.IGNORE
        if role is Role.PLAYER or is_someone_else(title):
            about_someone_else = role is not Role.PLAYER and not re.search("(?i)提交|昵称|微信|用户|submit|user", title)
        roles.append(role)
    if Role.UNIT not in roles:
        pairs = zip(roles, table.titles, table.samples, strict=True)
        roles = [
            Role.UNIT if role is Role.TEAM_NAME and ("代表队" in title or _mostly(sample, is_unit)) else role
            for role, title, sample in pairs
        ]
    return roles


def _add_leader_and_reserves(table: Table, roles: list[Role | None]) -> None:
    """Read the columns that only a team event needs. A phone number belongs to the person named last before it."""
    duty: Duty | None = None
    for column, title in enumerate(table.titles):
        if duty_under(title) and roles[column] is not Role.PLAYER:
            duty = duty_under(title)
            roles[column] = Role.LEADER if duty is Duty.LEADER else Role.PLAYER
        elif roles[column] is Role.PLAYER:
            duty = None
        elif duty and re.search("电话|手机|联系方式|phone", plain(title)):
            roles[column], duty = Role.LEADER_PHONE if duty is Duty.LEADER else Role.PHONE, None
        elif re.match("领队(联系)?(电话|手机|方式)|leader's phone", plain(title)):
            roles[column] = Role.LEADER_PHONE


def _is_covered(table: Table, column: int) -> bool:
    return not table.grid.cell(table.header_row, column)


def _checked(role: Role | None, sample: Sequence[str]) -> Role | None:
    if role is Role.TEAM_NUMBER and _mostly(sample, _names_people):
        return Role.PLAYER  # 一队, 二队, with the names right below.
    if role is Role.TEAM_NAME and _mostly(sample, str.isdigit):
        return Role.TEAM_NUMBER
    if role is Role.PLAYER and _mostly(sample, lambda cell: not any(map(str.isalpha, cell))):
        return Role.IGNORE
    if role is Role.SERIAL and _mostly(sample, lambda cell: len(cell) == 11 and cell.isdigit() and cell[0] == "1"):
        return Role.PHONE
    if role is Role.UNIT and _mostly(sample, lambda cell: cell in ("是", "否", "√")):
        return Role.IGNORE
    return role


def _drop_surplus_players(table: Table, roles: list[Role | None], team_size: int) -> None:
    """Leave out the parts of a name also given whole, and 姓名 or 队长 if the rest make whole teams without them."""
    players = {column: table.names_per_cell(column) or 1 for column, role in enumerate(roles) if role is Role.PLAYER}
    given = [column for column in players if is_given_name(table.titles[column])]
    if given and len(given) < len(players) and sum(players.values()) > team_size:
        surplus = given + [column for column, role in enumerate(roles) if role is Role.FAMILY_NAME]
    else:
        surplus = [column for column in players if not says_player(table.titles[column])]
        sure = sum(size for column, size in players.items() if column not in surplus)
        if not sure or sure % team_size or not sum(players.values()) % team_size:
            return
    for column in surplus:
        roles[column] = Role.IGNORE


def _by_content(table: Table, column: int) -> Role | None:
    """Return the role that the cells leave no doubt of. People's names and other words are decided later."""
    sample = table.samples[column]
    if _mostly(sample, lambda cell: len(cell) >= 8 and bool(phones_in(cell)) and not _is_date_or_name(cell)):
        return Role.IGNORE if table.titles[column] else Role.PHONE
    if _mostly(sample, lambda cell: bool(re.fullmatch(r"\d{1,4}-?[A-Z.]?|[A-Z]-?\d{1,4}", cell))):
        return Role.SERIAL if not any(table.samples[:column]) and not table.titles[column] else Role.IGNORE
    if not sample or _mostly(sample, _is_detail):
        return Role.IGNORE
    if _mostly(sample, is_group):
        return Role.GROUP
    if _mostly(sample, lambda cell: is_unit(cell) and not _names_people(cell)):
        return Role.UNIT
    return Role.TEAM_NAME if _mostly(sample, lambda cell: simplified(cell).endswith("队")) else None


def _guess_people(table: Table, columns: list[int], missing: int, team_size: int) -> dict[int, Guess]:
    """Decide the columns of people that no heading explains. They are surely players if they just fill the team."""
    sizes = [table.names_per_cell(column) for column in columns]
    if sum(sizes) <= missing or (len(columns) == 1 and missing == team_size):
        sure = missing == team_size or not any(table.titles[column] for column in columns)
        return dict.fromkeys(columns, (Role.PLAYER,) if sure else (Role.PLAYER, Role.IGNORE))
    if missing == team_size and sum(sizes) % team_size == 0:
        return {
            columns[index]: (Role.PLAYER,) if sum(sizes[:index]) < missing else (Role.PLAYER, Role.UNIT, Role.IGNORE)
            for index in range(len(columns))
        }
    return {
        column: (Role.PLAYER, Role.IGNORE) if sum(sizes[index:]) <= missing else (Role.IGNORE, Role.PLAYER, Role.UNIT)
        for index, column in enumerate(columns)
    }


def _is_short(table: Table, roles: Sequence[Role | None]) -> bool:
    """Whether the rows lack players, as opposed to each holding one player of a team."""
    return any(role is Role.PLAYER and ordinal(title) for role, title in zip(roles, table.titles, strict=True))


def _may_number_teams(sample: Sequence[str]) -> bool:
    """Whether the numbers are all different and do more than count the rows."""
    numbers = [number for cell in sample if (number := number_in(cell))]
    counting = numbers[:1] == [1] and all(above < below for above, below in pairwise(numbers))
    return len(numbers) == len(set(numbers)) > 1 and not counting


def _is_detail(cell: str) -> bool:
    is_word = len(cell) > 1 and any(map(str.isalpha, cell)) and "@" not in cell and len(cell) < 60
    is_duty = re.fullmatch(r"(队员|选手|队长|运动员|主力)[\d一二三四五六]?|(?i:male|female|yes|no)", cell)
    return (
        not is_word
        or bool(is_duty)
        or (has_remark(cell) and not _names_people(cell))
        or bool(re.match(r"\d{4}\D\d", cell))
    )


def _holds_people(sample: Sequence[str], team_size: int) -> bool:
    return _mostly(
        sample, lambda cell: _names_people(cell) or bool(not is_western(cell) and split_name(cell, team_size))
    ) and not _repeats(sample)


def _names_people(cell: str) -> bool:
    people = people_in(cell)
    return any(is_likely_name(person.name) for person in people) and all(
        could_be_name(person.name) for person in people
    )


def _is_date_or_name(cell: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d-\d\d", cell)) or _names_people(cell)


def _is_full(table: Table, column: int) -> bool:
    return len(table.samples[column]) > len(table.usual_rows) * 2 / 3


def _repeats(sample: Sequence[str]) -> bool:
    return len(sample) > 3 and len(set(sample)) <= len(sample) * 2 / 3


def _mostly(sample: Sequence[str], test: Callable[[str], bool]) -> bool:
    return sum(map(test, sample)) > len(sample) / 2
