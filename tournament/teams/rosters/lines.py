"""One row, and what its own cells say that it is. `rows` then weighs the rows around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from scoring.messages import gettext_noop as _
from tournament.teams.rosters.blocks import Block
from tournament.teams.rosters.cells import (
    is_group,
    is_host,
    is_note,
    is_nothing,
    is_title,
    one_line,
    phones_in,
    unit_on_form,
)
from tournament.teams.rosters.grid import Grid
from tournament.teams.rosters.headings import role_of
from tournament.teams.rosters.names import (
    Person,
    is_likely_name,
    is_sentence,
    is_unit,
    is_western,
    people_in,
)
from tournament.teams.rosters.remarks import (
    denies_entry,
    duty_of,
    has_remark,
    is_chatter,
    is_leader,
    may_be_gone,
    remark_in,
    section_of,
)
from tournament.teams.rosters.roster import Kind, Role
from tournament.teams.rosters.tables import names_somebody

STAND_INS = frozenset(("张三", "李四", "王五", "赵六", "張三", "John Doe", "Jane Doe"))
_PLACEHOLDER = re.compile(
    r"某某|^某.{0,2}(学院|单位|部门|公司|处)|(?<![a-z])(x{2,}|×{2,}|\*{3})(?![a-z\d])", re.IGNORECASE
)
_MARKS = frozenset(("是", "否", "√", "✓", "×", "Y", "N", "y", "n", "Yes", "No", "yes", "no"))


class Doubt(Enum):
    """Why rows are asked about. All rows of a sheet that share a doubt share one question."""

    SAMPLE = _("“%(text)s” may be the form's sample. Does it take part?")
    REMARK = _("A remark or a mark may mean that “%(text)s” is not coming. Does it take part?")
    LEADER = _("“%(text)s” is marked as a leader. Does the leader play too?")
    HIDDEN = _("Much of the sheet is hidden or filtered out, such as “%(text)s”. Do those rows take part?")
    APART = _("“%(text)s” stands apart from the rest of the list. Does it take part?")
    NO_NAME = _("“%(text)s” does not look like people's names. Does it take part?")
    STRAY = _("“%(text)s” has no names where the other rows have them. Correct it, or leave it out.")
    SUBHEADING = _("“%(text)s” stands above some of the entries. What is it?")


@dataclass
class Line:
    row: int
    blocks: Sequence[Block]
    people: list[Person]
    kind: Kind = Kind.ENTRY
    doubt: Doubt | None = None
    text: str = ""
    """The unit or group that the row names, or the words of a row that has nothing else."""
    labelled: bool = False
    """Whether it names its unit after a label, which may also stand below the teams."""
    section: Kind | None = None
    """What it makes of the rows below it."""
    leader: bool = False
    named: list[Person] = field(default_factory=list)
    """In a team event, the leader and reserves that it names apart from its players."""
    holds_reserves: bool = False

    def read_as(self, kind: Kind, doubt: Doubt | None = None) -> None:
        self.kind, self.doubt = kind, doubt

    def columns(self, *roles: Role) -> list[int]:
        return [column for block in self.blocks for role in roles for column in block.columns[role]]

    @property
    def fits_the_columns(self) -> bool:
        """False of a form's own line that names a leader, whose cells are not what the columns' headings say."""
        if self.kind is Kind.ENTRY or not self.named:
            return True
        table = self.blocks[0].table
        labels = self.columns(Role.UNIT, Role.TEAM_NAME, Role.TEAM_NUMBER, Role.GROUP)
        texts = [table.grid.cell(self.row, column) for column in labels]
        is_label = any(duty_of(text) or re.search("[:：]", text) or is_likely_name(text) for text in texts)
        return self.row > table.header_row and self.kind is not Kind.UNIT and not is_label

    @property
    def likely_names(self) -> int:
        return sum(is_likely_name(person.name) for person in self.people)


def read_line(grid: Grid, line: Line, struck: bool) -> None:
    table, cells = line.blocks[0].table, grid.row(line.row)
    words = [cell for cell in dict.fromkeys(cells) if any(map(str.isalpha, cell)) and not is_nothing(cell)]
    whole = line.likely_names >= max(line.blocks[0].usual_names, 1)
    line.text = one_line(words[0]) if words else ""
    if line.row in grid.hidden_rows:
        line.kind = Kind.HIDDEN
    elif struck and not line.people:
        line.kind = Kind.STRUCK
    elif line.row in table.heading_rows:
        line.kind, line.section = Kind.HEADING, section_of(line.text)
    elif (
        unit := unit_on_form(words[:1] if whole and line.row > table.header_row else words)
    ) and not _PLACEHOLDER.search(unit):
        line.kind, line.text, line.labelled = Kind.UNIT, unit, True
    elif not words:
        has_phone = any(phones_in(grid.cell(line.row, column)) for column in line.columns(Role.PHONE))
        line.kind = Kind.ENTRY if has_phone and line.row > table.header_row else Kind.UNFILLED
    elif len(words) == 1 and _is_no_entry(line, words[0]):
        _by_its_only_words(line, words[0])
    elif is_note(words[0]) and line.likely_names < max(line.blocks[0].usual_names, 2):
        line.kind = Kind.NOTE
    elif line.row < table.header_row:
        is_labelled = any((role_of(word) and not is_unit(word)) or re.search("[:：]", word) for word in words)
        has_names = any(is_likely_name(person.name) for word in words for person in people_in(word))
        line.read_as(*((Kind.ENTRY, Doubt.APART) if has_names and not is_labelled else (Kind.NOTE, None)))
    else:
        _by_its_remarks(grid, line, words)
        marks = line.columns(Role.SERIAL, Role.TEAM_NUMBER) if struck else ()
        if line.kind is Kind.ENTRY and any(
            (line.row, column) in grid.struck and not grid.cell(line.row, column) for column in marks
        ):
            line.doubt = Doubt.REMARK


def _is_no_entry(line: Line, text: str) -> bool:
    if (
        not line.people
        or is_note(text)
        or section_of(text)
        or remark_in(text)
        or (is_sentence(text) and not line.likely_names)
    ):
        return not line.likely_names or is_note(text) or line.row < line.blocks[0].table.header_row
    is_heading = is_unit(text) or is_group(text) or is_title(text)
    return line.row < line.blocks[0].table.header_row or (is_heading and not line.likely_names)


def _by_its_only_words(line: Line, text: str) -> None:
    table = line.blocks[0].table
    label = one_line(
        re.sub(r"^([一二三四五六七八九十]+、|[(（].[)）])|[(（](\d+.|[盖公]章)[)）]$|[:：]$", "", text).strip("【】[] ")
    )
    numbered = any(table.grid.cell(line.row, column).isdigit() for column in line.columns(Role.SERIAL))
    if section := section_of(text):
        line.kind, line.section = section, None if numbered else section
    elif remark := remark_in(text) or remark_in(re.split("[:：]", text)[0]):
        line.kind = remark
    elif is_note(text):
        line.kind = Kind.NOTE
    elif is_group(label):
        line.kind, line.text = Kind.GROUP, label
    elif numbered and table.grid.lines:
        line.read_as(*((Kind.LEFT_OUT, Doubt.STRAY) if _hides_a_name(text) or is_unit(text) else (Kind.CHATTER, None)))
    elif not is_sentence(label) and not re.search("[:：]", label) and is_unit(label):
        line.kind, line.text = Kind.NOTE if line.row < table.header_row and is_host(label) else Kind.UNIT, label
    elif is_title(text):
        line.kind = Kind.TITLE
    elif (
        names_somebody([text])
        and not (table.grid.lines and is_chatter("".join(text.split())))
        and line.row > table.header_row
    ):
        line.read_as(Kind.LEFT_OUT, Doubt.STRAY)
    else:
        line.kind, line.text = Kind.NOTE, label


def _hides_a_name(text: str) -> bool:
    words = [word for word in re.split(r"\W+", text) if not is_chatter(word)]
    return (is_likely_name(text) and is_western(text)) or any(
        is_likely_name(word[:2] if len(word) > 3 else word) for word in words
    )


def _is_in(line: Line, text: str, role: Role) -> bool:
    table = line.blocks[0].table
    below_header = line.row > table.header_row and not is_title(text) and not is_likely_name(text)
    return below_header and any(table.grid.cell(line.row, column) == text for column in line.columns(role))


def _by_its_remarks(grid: Grid, line: Line, words: Sequence[str]) -> None:
    cells, table = grid.shown_row(line.row), line.blocks[0].table
    named = set(line.columns(Role.PLAYER, Role.FAMILY_NAME))
    others = (
        [cell for column, cell in enumerate(cells) if cell and column not in named]
        if has_remark("\n".join(cells))
        else []
    )
    asides = [person.aside for person in line.people if person.aside]
    alone = len(line.people) == 1
    remarks = (
        [part for cell in others for part in cell.split("\n")]
        + [person.name for person in line.people]
        + asides * alone
    )
    kinds = {remark_in(text) for text in remarks} if others or asides or has_remark("".join(words[:9])) else set()
    if Kind.SAMPLE in {*kinds, *map(remark_in, asides), *(remark_in(grid.cell(line.row, column)) for column in named)}:
        line.kind = Kind.SAMPLE
    elif any(_PLACEHOLDER.search(grid.cell(line.row, column)) for column in [*named, *line.columns(Role.UNIT)]):
        stand_ins = all(person.name in STAND_INS or not is_likely_name(person.name) for person in line.people)
        line.read_as(*((Kind.SAMPLE, None) if stand_ins else (Kind.ENTRY, Doubt.SAMPLE)))
    elif Kind.WITHDRAWN in kinds and line.blocks[1:]:
        line.doubt = Doubt.REMARK  # It may mean any of the row's teams.
    elif Kind.WITHDRAWN in kinds or any(
        denies_entry(table.titles[column], cell) for column, cell in enumerate(cells) if cell in _MARKS
    ):
        line.kind = Kind.WITHDRAWN
    elif kind := next((kind for kind in (Kind.RESERVE, Kind.OFFICIAL, Kind.UNPARTNERED) if kind in kinds), None):
        _by_its_duty(line, kind, remarks)
    elif not line.people:
        unexplained = [
            word for word in words if not any(_is_in(line, word, role) for role in (Role.UNIT, Role.TEAM_NAME))
        ]
        stray = any(_hides_a_name(word) and not is_unit(word) and not role_of(word) for word in unexplained)
        line.read_as(*((Kind.LEFT_OUT, Doubt.STRAY) if stray else (Kind.UNFILLED, None)))
    elif not line.likely_names and all(is_sentence(person.name) for person in line.people):
        line.kind = Kind.NOTE
    elif any(map(may_be_gone, others + asides)):
        line.doubt = Doubt.REMARK


def _by_its_duty(line: Line, kind: Kind, remarks: Sequence[str]) -> None:
    """Set a row aside for what it is called, unless that may be said of just one of a whole team."""
    whole_team = line.likely_names >= line.blocks[0].usual_names > 1
    line.leader = any(map(is_leader, remarks))
    if whole_team and (line.leader or kind is Kind.UNPARTNERED):
        line.read_as(*((Kind.OFFICIAL, Doubt.LEADER) if is_leader(line.text) else (Kind.ENTRY, None)))
        return
    line.kind = kind
    if not line.likely_names and not line.leader:
        line.section = next(filter(None, map(section_of, remarks)), None)
