"""Lines that people typed, such as a WeChat 接龙 or a bare list of names, sorted into the columns of a grid."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tournament.teams.rosters.cells import (
    HAN,
    LONGEST_CELL,
    UNIT_ENDINGS,
    ends_like_a_unit,
    is_group,
    is_note,
    is_title,
    is_unit_label,
)
from tournament.teams.rosters.grid import Grid, make_grid, tidy
from tournament.teams.rosters.headings import is_header, role_of
from tournament.teams.rosters.names import (
    Person,
    could_be_name,
    is_chinese_name,
    is_likely_name,
    is_sentence,
    is_unit,
    is_western,
    people_in,
    split_name,
)
from tournament.teams.rosters.remarks import is_chatter, may_be_gone, remark_in, section_of
from tournament.teams.rosters.roster import Kind, Role
from tournament.teams.rosters.tables import first_header_row

ROLES = (Role.UNIT, Role.TEAM_NAME, Role.PLAYER, Role.IGNORE, Role.IGNORE, Role.SERIAL)
UNITS, PLAYERS, SPARE_WORDS, SERIALS = 0, 2, 4, 5

_NUMBER = re.compile(
    rf"(?:[(（]?(\d{{1,5}})(?:[.．、)）:：]|号队?[:：\s]|\s|$|(?=[{HAN}]{{2}}))|([①-⑳])|第(\w{{1,3}})[队对组][:：\s])\s*"
)
_LIST_NUMBER = re.compile(r"\s*\d{1,5}[.．、)）](?!\d|.*\t)")
_BULLET = re.compile(r"^[-*•·]\s+")
_LABELLED = re.compile(rf"([{HAN}]{{2,6}}(?:[(（][{HAN}]{{1,3}}[)）])?)[\d一二三四]?[:：]\s*([^\s,，;；:：]*)")
_PLAYERS_LABEL = re.compile(r"(?<!补)(队员|选手)[\d一]?[:：]")
_PREFIX = re.compile(r"([^:：]{1,40})[:：](.+)")
_PIECE = re.compile(r"[^\s,，、;；/／|+＋&()（）【】\[\]—－-]+")
_UNIT_THEN_NAME = re.compile(rf"(.+(?:{UNIT_ENDINGS})|.{{2,}}[处部系室办馆局所])([{HAN}]{{2,}})")


class _Line(NamedTuple):
    unit: str = ""
    team: str = ""
    players: str = ""
    other: str = ""
    spare: str = ""
    """Words beside a whole team's names. Only the organizer can say whether they are nicknames or units."""
    serial: str = ""


def is_numbered_list(lines: Sequence[str]) -> bool:
    numbered = sum(bool(_LIST_NUMBER.match(line)) for line in lines)
    return numbered > sum(map(bool, lines)) / 2 or any(line.strip().startswith(("#接龙", "#接龍")) for line in lines)


def sorted_if_typed(grid: Grid, team_size: int) -> Grid:
    """Read a worksheet or a document that has one column and no header as typed lines."""
    if grid.width != 1 or first_header_row(grid):
        return grid
    typed = grid_from_lines([" ".join(row) for row in grid.rows], team_size)
    struck = frozenset((row, column) for row, _column in grid.struck for column in range(typed.width))
    return replace(typed, name=grid.name, hidden_rows=grid.hidden_rows, struck=struck)


def grid_from_lines(lines: Sequence[str], team_size: int) -> Grid:
    """One row for each line, in the columns of `ROLES`."""
    lines = [_BULLET.sub("", tidy(line)) for line in lines]
    rows = [_sort_line(line) for line in lines]
    if is_numbered_list(lines):
        rows = [
            row if row.serial or _is_meant(row) else _Line(other=line) for row, line in zip(rows, lines, strict=True)
        ]
    people = [people_in(row.players) for row in rows]
    seen = Counter(name for named in people for name in {person.name for person in named})
    rows = [_without_spare_words(row, named, seen, team_size) for row, named in zip(rows, people, strict=True)]
    grid = make_grid("", rows)
    return replace(grid, lines=tuple(lines[: len(grid.rows)]))


def _is_meant(row: _Line) -> bool:
    """Whether a line without a number, among lines that have one, is more than chatter."""
    return any(is_likely_name(person.name) for person in people_in(row.players)) if row.players else not row.other


def _sort_line(line: str) -> _Line:
    if len(line) > LONGEST_CELL:
        return _Line(players=line)
    number = _NUMBER.match(line)
    serial = next(filter(None, number.groups())) if number else ""
    rest = line[number.end() :] if number else line
    is_sample = remark_in(rest) is Kind.SAMPLE
    if (
        is_sample
        or is_note(rest)
        or (not number and (section_of(line) or is_group(line.rstrip(":：")) or _is_header(line)))
    ):
        return _Line(other=rest, serial=serial)
    if not number and line.endswith((":", "：")):
        return _Line(unit=line[:-1]) if is_unit(line[:-1]) and not is_unit_label(line[:-1]) else _Line(other=line)
    row = _sort_words(rest.strip().rstrip("。.！!"))._replace(serial=serial)
    names = [person.name for person in people_in(row.players)]
    if not any(map(is_likely_name, names)) and (is_sentence(row.players) or (not number and is_title(line))):
        return _Line(other=rest, serial=serial)
    return row if number or not is_sentence(row.players) else _Line(other=line)


def _sort_labelled(text: str) -> _Line:
    """Take out what stands after a label, such as 单位： or 领队：."""
    unit = team = ""
    other: list[str] = []
    for found in _LABELLED.finditer(text):
        label, value = found.groups()
        if is_unit_label(label) or label == "队名":
            unit, team = (unit, value) if label == "队名" else (value, team)
        elif remark_in(label) in (Kind.OFFICIAL, Kind.RESERVE):
            if not text[: found.start()].strip() and not _PLAYERS_LABEL.search(text, found.end()):
                return _Line(unit, other=text)
            other.append(found[0])
        else:
            continue
        text = text.replace(found[0], " ", 1)
    return _Line(unit, team, text, "\n".join(other))


def _sort_words(line: str) -> _Line:
    unit, team, text, labelled, spare, _serial = _sort_labelled(line)
    other = labelled.splitlines()
    if (prefixed := _PREFIX.fullmatch(text)) and is_sentence(prefixed[1] + "：") and people_in(prefixed[2]):
        prefix = prefixed[1].strip()
        is_known = is_unit(prefix) or prefix.endswith("队") or is_likely_name(prefix)
        spare, text = ("", f"{prefix} {prefixed[2]}") if is_known else (prefix, prefixed[2])
    for piece in _PIECE.findall(text):
        left = "、"
        together = _UNIT_THEN_NAME.fullmatch(piece)
        if is_chatter(piece) or remark_in(piece) or may_be_gone(piece):
            other.append(piece)
        elif is_unit(piece) and unit in ("", piece) and not is_western(piece):
            unit = piece
        elif together and unit in ("", together[1]) and (is_chinese_name(together[2]) or split_name(together[2], 6)):
            unit, left = together[1], f" {together[2]}"
        elif piece.endswith("队") and not team:
            team = piece
        else:
            continue
        text = re.sub(rf"[(（【\[]{re.escape(piece)}[)）】\]]|{re.escape(piece)}", left, text, count=1)
    return _Line(unit, team, text.strip(" 、,，-—－:："), "\n".join(other), spare)


def _is_header(line: str) -> bool:
    words = re.split(r"[\s+＋、]+", line)
    return is_header(words) and all(map(role_of, words))


def _without_spare_words(row: _Line, people: list[Person], seen: Counter[str], team_size: int) -> _Line:
    """Where a line has more words than a team has players, move those that are least like names aside."""

    def likeness(person: Person) -> int:
        name = person.name
        return 4 * is_likely_name(name) + is_western(name) - 2 * (seen[name] > 1) - ends_like_a_unit(name)

    first, *rest = row.players.split(maxsplit=1) or [""]
    after = people_in(rest[0]) if rest else []
    if len(after) == team_size and all(could_be_name(person.name) for person in after) and people != after:
        if first in (person.name for person in after):  # WeChat starts each entry with its writer's name.
            return row._replace(players=rest[0])
        joined = team_size > 1 and len(rest[0].split()) == 1
        if (joined and not is_western(first + rest[0])) or not could_be_name(first):
            return row._replace(players=rest[0], spare=first)
    ranked = sorted(people, key=likeness, reverse=True)
    if len(people) <= team_size or likeness(ranked[team_size - 1]) <= likeness(ranked[team_size]):
        return row
    if len(people) > team_size + 1 and any(is_likely_name(person.name) for person in ranked[team_size:]):
        return row
    players = row.players
    spare = [person.name for person in people if person in ranked[team_size:]]
    for word in spare:
        players = players.replace(word, "、", 1)
    return row._replace(players=players.strip(" 、,，-—－"), spare=" ".join(filter(None, [row.spare, *spare])))
