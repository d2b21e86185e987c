"""From grids to teams: chooses the sheets, and takes each through the passes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from scoring.limits import MAX_NAME_LENGTH
from scoring.messages import BadInput, Message, excerpt, pgettext
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.blocks import find_blocks
from tournament.teams.rosters.cells import is_plainly_a_unit
from tournament.teams.rosters.columns import read_columns
from tournament.teams.rosters.entries import read_entries
from tournament.teams.rosters.grid import Grid, tidy
from tournament.teams.rosters.grouping import make_teams
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.names import could_be_name, is_chinese_name, is_everyday_word, is_western, split_name
from tournament.teams.rosters.remarks import section_of
from tournament.teams.rosters.roster import Kind, ListedTeam, Role, Roster, Severity, SheetReading, Size
from tournament.teams.rosters.rows import read_rows
from tournament.teams.rosters.tables import find_tables, names_somebody
from tournament.teams.rosters.units import from_the_sheet, names_a_part, settle_units
from tournament.teams.rosters.whole_teams import make_whole_teams

SHEET_CHOICES = (Kind.ENTRY, Kind.LEFT_OUT)

_NOT_THE_LIST = (
    (Kind.SAMPLE, re.compile("示例|样例|范例|样表|example|sample", re.IGNORECASE)),
    (Kind.NOTE, re.compile("说明|须知|instruction|read ?me|notes", re.IGNORECASE)),
)


def read_roster(grids: Sequence[Grid], size: Size, inquiry: Inquiry) -> Roster:
    """Read the teams from the grids. Only sound teams are returned; each of the others has an error in `inquiry`."""
    grids = _corrected(grids, inquiry)
    notes = inquiry.afresh()
    roster = _read_files(grids, size, notes)
    if superseded := {f"{index}.read": Kind.LEFT_OUT.value for index in _superseded(roster, inquiry)}:
        return _read_files(grids, size, replace(inquiry, answers={**superseded, **inquiry.answers}))
    inquiry.take(notes)
    return roster


def _read_files(grids: Sequence[Grid], size: Size, inquiry: Inquiry) -> Roster:
    files = groupby(range(len(grids)), lambda index: grids[index].file)
    return Roster(tuple(sheet for _file, indexes in files for sheet in _read_file(grids, list(indexes), size, inquiry)))


def _superseded(roster: Roster, inquiry: Inquiry) -> Iterator[int]:
    """Ask which counts where several files are one unit's form, and yield the sheets that do not."""
    for unit, sheets in roster.forms().items():
        files = {roster.sheets[index].grid.file: str(index) for index in sheets}
        if len(files) > 1:
            only = {key: Message(_("Only “%(sheet)s”"), sheet=file) for file, key in reversed(files.items())}
            names = [
                {person.name for team in roster.sheets[index].teams for person in team.players} for index in sheets
            ]
            every = {"all": Message(_("All of them"))}
            message = Message(
                _("%(unit)s has sent several forms: %(files)s. Which counts?"), unit=unit, files=list(files)
            )
            answer = inquiry.about(sheets[-1]).ask(
                "forms", [1], message, only | every if set.intersection(*names) else every | only
            )
            yield from (index for index in sheets if answer not in ("all", files[roster.sheets[index].grid.file]))


def _corrected(grids: Sequence[Grid], inquiry: Inquiry) -> list[Grid]:
    """Write the organizer's corrections into the cells."""
    texts: list[dict[tuple[int, int], str]] = [{} for _grid in grids]
    for key, text in inquiry.answers.items():
        if found := re.fullmatch(r"(\d+)\.cell\.(\d+)\.(\d+)", key):
            sheet, row, column = map(int, found.groups())
            if sheet >= len(grids) or not 1 <= row <= len(grids[sheet].rows) or column >= grids[sheet].width:
                raise BadInput(_("The roster has no cell %(key)s."), key=key, field="answers")
            texts[sheet][row, column] = tidy(text)
    return [
        replace(grid.with_cells(cells), struck=grid.struck - set(cells))
        for grid, cells in zip(grids, texts, strict=True)
    ]


def _read_file(grids: Sequence[Grid], indexes: list[int], size: Size, inquiry: Inquiry) -> Iterator[SheetReading]:
    """Read every sheet of a file that holds a list. Only the problems of the sheets that count are kept."""
    chosen = {index: inquiry.chosen(f"{index}.read", SHEET_CHOICES) for index in indexes}
    notes = {index: inquiry.about(index).afresh() for index in indexes}
    read = {index: _read_sheet(grids[index], grids, size, notes[index]) for index in indexes if grids[index].rows}
    kinds = {index: chosen[index] or _kind_of(grids[index], read.get(index), notes[index]) for index in indexes}
    if Kind.ENTRY not in kinds.values() and not any(chosen.values()):
        # Better that the organizer hears why the likeliest sheet gives nothing.
        kinds[max(read, key=lambda index: len(read[index].teams), default=indexes[0])] = Kind.ENTRY
    lists = [index for index in indexes if kinds[index] is Kind.ENTRY]
    unexplained = [index for index in lists if not chosen[index] and not _is_a_part(read[index])]
    if len(lists) > 1 and unexplained:
        names = [grids[index].name for index in lists]
        options = {"all": Message(_("All of them"))} | {
            str(index): Message(_("Only “%(sheet)s”"), sheet=grids[index].name) for index in lists[:8]
        }
        message = Message(_("Several sheets hold lists: %(sheets)s. Which take part?"), sheets=names)
        answer = inquiry.about(lists[0]).ask("sheets", [1], message, options)
        kinds |= {index: Kind.LEFT_OUT for index in lists if answer not in ("all", str(index)) and not chosen[index]}
    for index in indexes:
        if kinds[index] is Kind.ENTRY and index in read:
            inquiry.take(notes[index])
            yield read[index]
        else:
            yield SheetReading(grids[index], kinds[index] if index in read else Kind.HIDDEN)


def _kind_of(grid: Grid, reading: SheetReading | None, notes: Inquiry) -> Kind:
    if reading is None:
        return Kind.HIDDEN
    if named := section_of(grid.name) or next((kind for kind, words in _NOT_THE_LIST if words.search(grid.name)), None):
        return named
    is_unsettled = any(problem.level is not Severity.WARNING for problem in [*notes.noted, *notes.questions.values()])
    has_names = any(names_somebody(grid.row(row)) for row in islice(grid.rows_below(0), 50))
    return Kind.ENTRY if reading.teams or (is_unsettled and has_names) else Kind.UNFILLED


def _is_a_part(reading: SheetReading) -> bool:
    return names_a_part(reading.grid.name) or bool(reading.unit and Kind.UNIT in reading.rows.values())


def _read_sheet(whole: Grid, grids: Sequence[Grid], size: Size, inquiry: Inquiry) -> SheetReading:
    grid = _as_seen(whole, inquiry)
    tables = find_tables(grid, _chosen_header_row(grid, inquiry))
    columns = tuple(read_columns(table, size, inquiry) for table in tables)
    blocks = [find_blocks(table, read.roles, size) for table, read in zip(tables, columns, strict=True)]
    top = max(tables[0].header_row, 1)
    if not any(Role.PLAYER in read.roles for read in columns):
        inquiry.error(top, Message(_("No column of players' names was found. Say which columns hold them.")))
        return SheetReading(whole, Kind.ENTRY, columns, dict.fromkeys(whole.rows_below(0), Kind.UNFILLED))
    lines = read_rows(blocks, size, inquiry)
    entries = read_entries(lines, size, inquiry)
    blocks_of_row = {line.row: line.blocks for line in lines}
    teams = []
    for _table, run in groupby(entries, lambda entry: blocks_of_row[entry.row][0].table.rows):
        own = list(run)
        block, *beside = blocks_of_row[own[0].row]
        if beside:
            text = _(
                "Each row was read as up to %(count)s teams, side by side.",
                pgettext("singles", "Each row was read as up to %(count)s players, side by side."),
            )
            inquiry.warn([own[0].row], Message(text, count=len(beside) + 1))
        one_column = not beside and (len(block.columns[Role.PLAYER]) == 1 or block.usual_names < size.players)
        if size.is_team_event:
            teams += make_whole_teams(own, size, inquiry, row_is_a_team=block.usual_names == size.players)
        else:
            teams += make_teams(own, size.players, inquiry, one_column=one_column)
    teams, fills_units = settle_units(teams, lines, inquiry)
    teams = from_the_sheet(teams, lines, grid, grids, inquiry)
    if not teams and not any(problem.level is Severity.ERROR for problem in inquiry.noted):
        inquiry.error(
            top,
            Message(_("No team was found below this row.", pgettext("singles", "No player was found below this row."))),
        )
    sound = _sound(teams, size, inquiry)
    return SheetReading(whole, Kind.ENTRY, columns, {line.row: line.kind for line in lines}, tuple(sound), fills_units)


def _as_seen(grid: Grid, inquiry: Inquiry) -> Grid:
    """Empty the cells that are struck out or in hidden columns, unless the organizer has asked for them."""
    columns = [column for column in grid.hidden_columns if inquiry.key("column", column) not in inquiry.answers]
    cells = [(row, column) for row, column in grid.struck if inquiry.answers.get(inquiry.key("row", row)) != Kind.ENTRY]
    cells += [(row, column) for row in grid.rows_below(0) for column in columns]
    return grid.with_cells({cell: "" for cell in cells if grid.cell(*cell)})


def _chosen_header_row(grid: Grid, inquiry: Inquiry) -> int | None:
    given = inquiry.answers.get(inquiry.key("header"))
    if given is not None and not (re.fullmatch("[0-9]{1,5}", given) and int(given) <= len(grid.rows)):
        raise BadInput(_("The header row must be between 0 and %(last)s."), last=len(grid.rows), field="header_row")
    return None if given is None else int(given)


def _sound(teams: Sequence[ListedTeam], size: Size, inquiry: Inquiry) -> list[ListedTeam]:
    """Return the teams that have no error, having asked once about all names that are still odd."""
    sound = []
    for team in teams:
        if fault := next(_faults(team, size), None):
            inquiry.error(team.row, fault)
        else:
            sound.append(team)
    odd = {team.row: person.name for team in sound for person in team.players if _is_odd(person.name)}
    if odd:
        message = Message(
            _("Some names are unusual, such as “%(text)s”. Correct them, or say what to do."),
            text=excerpt(odd[min(odd)]),
        )
        options = {"keep": Message(_("Keep as written")), "left_out": Message(_("Leave out"))}
        if inquiry.ask("unusual", odd, message, options) == "left_out":
            return [team for team in sound if not any(_is_odd(person.name) for person in team.players)]
    return sound


def _is_odd(name: str) -> bool:
    if not could_be_name(name) or is_plainly_a_unit(name) or is_everyday_word(name):
        return True
    more_than_a_name = 4 < len(name) < 30 and name.isalpha() and is_chinese_name(name[:2])
    return not is_western(name) and (more_than_a_name or (name.isalpha() and bool(split_name(name, 2))))


def _faults(team: ListedTeam, size: Size) -> Iterator[Message]:
    names = [person.name for person in team.players]
    fits = size.players <= len(names) <= size.most
    for text in (*names, team.unit, team.name, team.group):
        if len(text) > MAX_NAME_LENGTH:
            yield Message(
                _("“%(text)s” is longer than %(limit)s characters."), text=excerpt(text), limit=MAX_NAME_LENGTH
            )
    for name in names:
        if (
            name.startswith("#")
            or "\ufffd" in name
            or not any(map(str.isalpha, name))
            or (not fits and not could_be_name(name))
        ):
            yield Message(_("“%(text)s” is not a name."), text=excerpt(name))
    if not fits and size.reserves:
        text = _("An entry has from %(least)s to %(most)s players, but this one has %(count)s: %(names)s.")
        yield Message(text, least=size.players, most=size.most, count=len(names), names=list(map(excerpt, names)))
    elif not fits:
        yield Message(
            _(
                "A team has %(size)s players, but this one has %(count)s: %(names)s.",
                pgettext("singles", "An entry is one player, but this one has %(count)s: %(names)s."),
            ),
            size=size.players,
            count=len(names),
            names=[excerpt(name) for name in names],
        )
