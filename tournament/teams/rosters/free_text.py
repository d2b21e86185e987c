"""Lines that people typed, such as a WeChat 接龙 or a bare list of names, sorted into columns."""

import re
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from tournament.teams.rosters.cells import LONGEST_CELL, is_note, is_sentence, looks_like_unit, people_in
from tournament.teams.rosters.grid import Grid, make_grid, tidy
from tournament.teams.rosters.headings import is_header, role_of
from tournament.teams.rosters.layout import Role

ROLES = (Role.UNIT, Role.TEAM_NAME, Role.PLAYER, Role.IGNORE)

_NUMBER = re.compile(r"(?:[(（]?\d{1,5}(?:[.．、)）:：]|\s|(?=[\u4e00-\u9fff]{2}))|[①-⑳]|第\w{1,3}[队对组][:：\s])\s*")
_LIST_NUMBER = re.compile(r"\s*\d{1,5}[.．、)）](?!\d|.*\t)")
_BULLET = re.compile(r"^[-*•·]\s+")
_LABEL = re.compile(r"(?:单位|部门|队名|姓名|选手|队员|搭档|电话|手机号?)[\d一二三四]?[:：]")
_PREFIX = re.compile(r"([^:：]{1,40})[:：](.+)")
_PIECE = re.compile(r"[^\s,，、;；/／|+＋()（）【】\[\]—－-]+")
_TITLE = re.compile(r"^#|接龙|报名|名单|比赛|^(例如?|示例|格式)[\s:：]")


class _Line(NamedTuple):
    unit: str = ""
    team: str = ""
    players: str = ""
    other: str = ""


def is_numbered_list(lines: Sequence[str]) -> bool:
    numbered = sum(bool(_LIST_NUMBER.match(line)) for line in lines)
    return numbered > len(lines) / 2 or any(line.strip().startswith(("#接龙", "#接龍")) for line in lines)


def grid_from_lines(lines: Sequence[str], team_size: int) -> Grid:
    """One row for each line, in the columns of `ROLES`."""
    lines = [_BULLET.sub("", tidy(line)) for line in lines]
    first = next((index for index, line in enumerate(lines) if _NUMBER.match(line)), 0)
    if sum(bool(_NUMBER.match(line)) for line in lines) < first and not is_numbered_list(lines):
        first = 0
    rows = [_Line(other=line) for line in lines[:first]] + [_sort_line(line) for line in lines[first:]]
    if is_numbered_list(lines):
        # Between numbered entries, anything but a whole team is chatter.
        rows = [
            row if _NUMBER.match(line) or len(people_in(row.players)) == team_size > 1 else _Line(other=line)
            for row, line in zip(rows, lines, strict=True)
        ]
    counts = [len(people_in(row.players)) + bool(row.unit) for row in rows if row.players]
    if len(counts) > 1 and mode(counts) == team_size + 1:
        rows = [_first_word_as_unit(row, team_size) for row in rows]
    return make_grid("", rows, free_text=True)


def _sort_line(line: str) -> _Line:
    if len(line) > LONGEST_CELL:
        return _Line(players=line)
    number = _NUMBER.match(line)
    rest = _LABEL.sub(" ", line[number.end() :] if number else line).strip().rstrip("。.！!")
    if not number and (_TITLE.search(line) or is_note(line) or _is_header(line)):
        return _Line(other=line)
    unit = team = ""
    if prefixed := _PREFIX.fullmatch(rest):
        prefix, rest = prefixed[1].strip(), prefixed[2]
        unit, team = ("", prefix) if prefix.endswith("队") else (prefix, "")
    for piece in _PIECE.findall(rest):
        if looks_like_unit(piece) and unit in ("", piece):
            unit = piece
        elif piece.endswith("队") and not team:
            team = piece
        else:
            continue
        rest = re.sub(rf"[(（【\[]?{re.escape(piece)}[)）】\]]?", "、", rest, count=1)
    if not number and is_sentence(rest):
        return _Line(other=line)
    return _Line(unit, team, rest.strip(" 、,，-—－"))


def _is_header(line: str) -> bool:
    return is_header(line.split()) and all(map(role_of, line.split()))


def _first_word_as_unit(row: _Line, team_size: int) -> _Line:
    """Where nearly every line has one word too many, that word is a unit we had not recognised."""
    words = row.players.split(maxsplit=1)
    if row.unit or len(words) < 2 or len(words[0]) < 2 or len(people_in(words[1])) != team_size:
        return row
    signature = words[0] in words[1]  # WeChat starts each entry with its writer's name.
    return row._replace(unit="" if signature else words[0], players=words[1])
