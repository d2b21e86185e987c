"""The fourth pass: the people in the rows that are entries, with what is written beside them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput, Message, excerpt, pgettext
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.blocks import Block
from tournament.teams.rosters.cells import one_line, phones_in, simplified
from tournament.teams.rosters.grid import MAX_ROWS
from tournament.teams.rosters.headings import ordinal
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.lines import Line
from tournament.teams.rosters.names import Duty, Person, is_likely_name, is_unit, is_western, split_name
from tournament.teams.rosters.remarks import has_remark, remark_in
from tournament.teams.rosters.roster import ROLE_NAMES, Kind, ListedTeam, Role, Size

_DITTO = re.compile(r'同上|〃|["“”″]|ditto', re.IGNORECASE)
_SEAT = re.compile(r"(队员|选手|运动员|player ?)[1-6一二三四五六]", re.IGNORECASE)


def read_entries(lines: Sequence[Line], size: Size, inquiry: Inquiry) -> list[ListedTeam]:
    """Return one entry for each block of each row that has people. It may be a whole team or one player of it."""
    entries: list[ListedTeam] = []
    odd_phones: list[int] = []
    above: dict[int, str] = {}
    for line, (unit, group) in zip(lines, _headings_in_force(lines), strict=True):
        if line.kind in (Kind.UNIT, Kind.HEADING):
            above.clear()
        for index, block in enumerate(line.blocks):
            units = _units_in_row(line, block, above.get(index, ""))
            if line.fits_the_columns and any(block.shown(line.row, Role.UNIT)):
                is_aside = line.kind in (Kind.SAMPLE, Kind.NOTE, Kind.TITLE, Kind.HEADING, Kind.UNIT)
                above[index] = "" if is_aside else next(iter(units), "")
            if players := _people(line, block, odd_phones, inquiry):
                bare = ListedTeam(inquiry.sheet, line.row, players)
                entry = _entry(block, line.row, players, inquiry.sheet) if line.fits_the_columns else bare
                inherited = "" if units or block.table.grid.lines else above.get(index, "")
                entries.append(
                    replace(
                        entry,
                        unit=unit,
                        group=entry.group or group,
                        units=tuple(filter(None, units)),
                        unit_above=inherited,
                    )
                )
        # Teams side by side could otherwise run to millions. A list of single players fits, as it has a row for each.
        if len(entries) > MAX_ROWS:
            raise BadInput(
                _(
                    "An event can hold at most %(limit)s teams.",
                    pgettext("singles", "An event can hold at most %(limit)s players."),
                ),
                limit=MAX_TEAMS,
            )
    inquiry.warn(dict.fromkeys(odd_phones), Message(_("What is not a whole phone number was left out.")))
    entries = _read_brackets(_mend_swaps(entries, inquiry), size, inquiry)
    return _split_names(entries, size.side, inquiry)


def _headings_in_force(lines: Sequence[Line]) -> list[tuple[str, str]]:
    """Return the unit and group that other rows give each row. Forms name the unit above their teams, or all below."""
    first = next(
        (line for line in lines if line.kind is Kind.ENTRY or (line.kind is Kind.UNIT and line.labelled)), None
    )
    last = next((line for line in reversed(lines) if line.kind in (Kind.ENTRY, Kind.UNIT)), None)
    from_below = first is not None and first.kind is Kind.ENTRY and last is not None and last.labelled
    found, unit, group = [], "", ""
    for line in lines:
        if line.kind is Kind.UNIT and not (from_below and line.labelled):
            unit = line.text
        group = line.text if line.kind is Kind.GROUP else group
        found.append((unit, group))
    unit = ""
    for index in reversed(range(len(lines) * from_below)):
        unit = lines[index].text if lines[index].kind is Kind.UNIT and lines[index].labelled else unit
        found[index] = (unit or found[index][0], found[index][1])
    return found


def _units_in_row(line: Line, block: Block, above: str) -> list[str]:
    if line.blocks[1:] and not block.columns[Role.UNIT]:
        return block.unit_overhead
    units = _texts(block, line.row, Role.UNIT) if line.fits_the_columns else []
    return [above] if units and _DITTO.fullmatch(units[0]) else units


def _texts(block: Block, row: int, role: Role) -> list[str]:
    return list(dict.fromkeys(filter(None, map(one_line, block.shown(row, role)))))


def _entry(block: Block, row: int, players: tuple[Person, ...], sheet: int) -> ListedTeam:
    def text(role: Role) -> str:
        return next(iter(_texts(block, row, role)), "")

    beside = block.table.grid.row(row)[:12] if len(players) == 1 else ()
    seat = next(
        (ordinal(cell) for cell in beside if _SEAT.fullmatch(simplified(cell)) and cell != players[0].name), None
    )
    return ListedTeam(
        sheet,
        row,
        players,
        name=text(Role.TEAM_NAME),
        group=text(Role.GROUP),
        number=text(Role.TEAM_NUMBER),
        serial=text(Role.SERIAL),
        seat=seat,
    )


def _people(line: Line, block: Block, odd_phones: list[int], inquiry: Inquiry) -> tuple[Person, ...]:
    """Return the row's players in this block, and in a team event any leader and reserves."""
    named = line.named if block is line.blocks[0] and line.kind is not Kind.LEFT_OUT else []
    is_leaders_row = [person.name for person in named[:1]] == [person.name for person in line.people] != []
    players = _players(block, line.row, odd_phones, inquiry) if line.kind is Kind.ENTRY or is_leaders_row else ()
    if is_leaders_row:
        named = [replace(named[0], phone=named[0].phone or players[0].phone), *named[1:]]
    if line.holds_reserves:
        players = tuple(replace(person, duty=Duty.RESERVE) for person in players)
    return (*(players if line.kind is Kind.ENTRY else ()), *named)


def _players(block: Block, row: int, odd_phones: list[int], inquiry: Inquiry) -> tuple[Person, ...]:
    found = [phones_in("" if column is None else block.table.grid.cell(row, column)) for column in block.phones]
    if None in found:
        odd_phones.append(row)
    cells, phones = block.people(row), [numbers or [] for numbers in found]
    if not any(cells):
        if any(phones):
            inquiry.error(row, Message(_("There is a phone number but no name.")))
        return ()
    if len(phones) != len(cells):
        # The columns do not pair off, so the numbers go to the players in order.
        cells = [[person for people in cells for person in people]]
        phones = [[phone for numbers in phones for phone in numbers or [""]]]
    return tuple(
        replace(person, phone=person.phone or (numbers[index] if index < len(numbers) else ""))
        for people, numbers in zip(cells, phones, strict=True)
        for index, person in enumerate(people)
    )


def _mend_swaps(entries: list[ListedTeam], inquiry: Inquiry) -> list[ListedTeam]:
    """Ask about rows that have a person where the unit belongs, and a unit among the players."""
    units = Counter(unit for entry in entries for unit in entry.units)
    swapped = {}
    for index, entry in enumerate(entries):
        if len(entry.units) == 1 and units[entry.units[0]] == 1 and is_likely_name(entry.units[0]):
            strays = [person for person in entry.players if person.name in units or is_unit(person.name)]
            if len(strays) == 1:
                others = [person for person in entry.players if person is not strays[0]]
                swapped[index] = replace(
                    entry, units=(strays[0].name,), players=(replace(strays[0], name=entry.units[0]), *others)
                )
    if not swapped:
        return entries
    first = entries[min(swapped)]
    message = Message(
        _("“%(name)s” stands where the unit belongs. Are name and unit swapped?"), name=excerpt(first.units[0])
    )
    options = {"swap": Message(_("Swap them back")), "keep": Message(_("Keep as written"))}
    if inquiry.ask("swapped", (entry.row for entry in swapped.values()), message, options) == "keep":
        return entries
    return [swapped.get(index, entry) for index, entry in enumerate(entries)]


def _read_brackets(entries: list[ListedTeam], size: Size, inquiry: Inquiry) -> list[ListedTeam]:
    """Take a unit from the brackets after a name, and drop a leader or reserve who is named beside a whole team."""
    asides = [(entry.row, person.aside) for entry in entries for person in entry.players if person.aside]
    if not asides:
        return entries
    unknown = [(row, text) for row, text in asides if not is_unit(text) and not has_remark(text)]
    answer = "ignore"
    if unknown:
        message = Message(
            _("Some names are followed by brackets, such as “%(text)s”. What is in them?"), text=excerpt(unknown[0][1])
        )
        options = {
            "unit": ROLE_NAMES[Role.UNIT],
            "name": Message(_("Part of the name")),
            "ignore": ROLE_NAMES[Role.IGNORE],
        }
        if any(entry.units for entry in entries) or len(asides) < len(entries) / 2:
            options = {key: options[key] for key in ("name", "ignore", "unit")}
        if size.players > 1 and all(is_likely_name(text) for _row, text in unknown):
            options = {"player": ROLE_NAMES[Role.PLAYER], **options}
        answer = inquiry.ask("brackets", dict.fromkeys(row for row, _text in unknown), message, options)
    read = []
    for entry in entries:
        players, units = [], list(entry.units)
        for person in _playing(entry.players, size):
            is_plain = person.aside and not has_remark(person.aside)
            if is_unit(person.aside) or (is_plain and answer == "unit"):
                units.append(person.aside)
            elif is_plain and answer == "name":
                person = replace(person, name=f"{person.name}（{person.aside}）")
            players += [replace(person, aside=""), *[Person(person.aside)] * bool(is_plain and answer == "player")]
        read.append(replace(entry, players=tuple(players), units=tuple(dict.fromkeys(units))))
    return read


def _playing(people: Sequence[Person], size: Size) -> Sequence[Person]:
    if not size.is_team_event:
        playing = [person for person in people if remark_in(person.aside) not in (Kind.OFFICIAL, Kind.RESERVE)]
        return playing if len(playing) == size.players else people
    people = [replace(one, duty=Duty.RESERVE) if remark_in(one.aside) is Kind.RESERVE else one for one in people]
    playing = [person for person in people if remark_in(person.aside) is not Kind.OFFICIAL]
    return playing if sum(person.duty is Duty.PLAYER for person in playing) >= size.players else people


def _split_names(entries: list[ListedTeam], team_size: int, inquiry: Inquiry) -> list[ListedTeam]:
    """Ask about what is written as one name, but would make a whole team if it were several."""
    split = {}
    for index, entry in enumerate(entries):
        person = entry.players[0]
        if len(entry.players) == 1 < team_size and len(names := split_name(person.name, team_size)) == team_size:
            split[index] = replace(entry, players=(replace(person, name=names[0]), *map(Person, names[1:])))
    if not split:
        return entries
    first = min(split)
    written = entries[first].players[0].name
    message = Message(
        _("Is “%(text)s” several people (%(names)s)? Check each team that is split so."),
        text=excerpt(written),
        names=[person.name for person in split[first].players],
    )
    options = {"split": Message(_("Several people")), "keep": Message(_("One person"))}
    if is_western(written):
        options = dict(reversed(options.items()))
    if inquiry.ask("split", (entry.row for entry in split.values()), message, options) == "keep":
        return entries
    return [split.get(index, entry) for index, entry in enumerate(entries)]
