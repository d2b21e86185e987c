"""What a team event adds to the passes: leaders and reserves are read too, and a unit's rows make one team."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.cells import is_note, one_line, phones_in, simplified
from tournament.teams.rosters.grid import Grid
from tournament.teams.rosters.grouping import Grouping, gather, in_order, joined, may_go_in_order, unit_of
from tournament.teams.rosters.headings import role_of
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.lines import Doubt, Line
from tournament.teams.rosters.names import Duty, Person, could_be_name, is_likely_name, is_unit, people_in
from tournament.teams.rosters.remarks import duty_of, remark_in
from tournament.teams.rosters.roster import KIND_NAMES, Kind, ListedTeam, Role, Size

_NEXT_LABEL = re.compile(r"(?=(?:联系电话|(?<!联系)电话|手机号?|(?<!补)队员|教练)[:：])")
_LABELLED = re.compile(
    r"(?:^|(?<=[\s,，;；]))([领領] *[队隊]|替 *[补補]|leader|reserves?|substitutes?)(?:队员|选手|姓名)? ?\d?[:：\t]\s*"
    r"(.*?)(?=\s*[^\s,，、;；]*[:：]|[\t\n]|$)",
    re.IGNORECASE,
)
_NAMES_NOBODY = (Kind.SAMPLE, Kind.HIDDEN, Kind.STRUCK, Kind.WITHDRAWN, Kind.HEADING)


def read_duties(grid: Grid, line: Line, size: Size) -> None:
    """Find the leader and the reserves in a row: beside a word that says so, in a column, or after a label."""
    cells = grid.row(line.row)
    if line.kind in _NAMES_NOBODY or not cells:
        return
    among_duties = not grid.lines and any(grid.cell(line.row, column) for column in line.columns(Role.IGNORE))
    if line.section is Kind.RESERVE and (among_duties or sum(map(bool, cells)) > 1 or line.text[-1:].isdigit()):
        line.section = None  # A reserve's line that was left empty, and no subheading.
    in_table = line.row > line.blocks[0].table.header_row
    has_people = bool(line.people) and all(could_be_name(one.name) and not remark_in(one.name) for one in line.people)
    if in_table and has_people and line.kind in (Kind.ENTRY, Kind.OFFICIAL, Kind.RESERVE):
        words = [*grid.shown_row(line.row), line.people[0].aside] if len(line.people) == 1 else []
        if any(duty_of(word) is Duty.LEADER for word in words):
            line.named.append(replace(line.people[0], aside="", duty=Duty.LEADER))
        line.named += [Person(one.name, one.phone, duty=Duty.LEADER) for one in line.people if _leads(one)]
        cells = tuple(cell for cell in cells if re.search("[:：]", cell))
    if not is_note(next(filter(None, cells), "")) or has_people:
        line.named += _after_labels("\t".join(cell[:200] for cell in cells if cell))
    if in_table and line.kind in (Kind.ENTRY, Kind.UNFILLED, Kind.LEFT_OUT):
        line.named += _in_leader_column(grid, line)
    if line.named and not has_people and line.kind in (Kind.ENTRY, Kind.LEFT_OUT):
        line.read_as(Kind.OFFICIAL if line.named[0].duty is Duty.LEADER else Kind.RESERVE)
    if line.kind is Kind.OFFICIAL and len(line.people) >= size.players:
        line.read_as(Kind.ENTRY, Doubt.LEADER)


def _leads(person: Person) -> bool:
    return duty_of(person.aside) is Duty.LEADER


def _after_labels(text: str) -> Iterator[Person]:
    text = _NEXT_LABEL.sub(" ", text)
    for found in _LABELLED.finditer(text):
        duty = duty_of(found[1]) or Duty.PLAYER
        phones = phones_in(text[found.end() :][:40]) if duty is Duty.LEADER else None
        for person in people_in(found[2]):
            name = person.name
            is_short = could_be_name(name) and len(name) < 4 and not re.search("[人名可签]", simplified(name))
            if (is_likely_name(name) or is_short) and not (role_of(name) or is_unit(name)):
                yield Person(name, person.phone or next(iter(phones or ()), ""), duty=duty)


def _in_leader_column(grid: Grid, line: Line) -> list[Person]:
    people = [one for column in line.columns(Role.LEADER) for one in people_in(grid.cell(line.row, column))]
    phones = [one for column in line.columns(Role.LEADER_PHONE) for one in phones_in(grid.cell(line.row, column)) or ()]
    return [Person(one_line(one.name), one.phone or "".join(phones[:1]), duty=Duty.LEADER) for one in people[:1]]


def admit_reserves(lines: Sequence[Line], size: Size) -> None:
    """Make entries of the rows of reserves. A whole team that waits for a place stays aside."""
    for line in lines:
        labelled = any(person.duty is Duty.RESERVE for person in line.named)
        if line.kind is Kind.RESERVE and 0 < len(line.people) < size.players and not labelled:
            line.kind, line.holds_reserves = Kind.ENTRY, True


def make_whole_teams(
    entries: Sequence[ListedTeam], size: Size, inquiry: Inquiry, *, row_is_a_team: bool
) -> list[ListedTeam]:
    """Join one table's entries into teams: each unit's into one, unless the list tells several apart."""
    if row_is_a_team:
        starts = accumulate(bool(_count([entry], Duty.PLAYER)) for entry in entries)
        teams = _with_leaders(gather(entries, list(starts)))
    elif by_label := _fitting(entries, size, lambda entry: entry.name, lambda entry: entry.number):
        teams = by_label
    else:
        units = _with_leaders(gather(entries, list(map(unit_of, entries))))
        teams = [team for unit in units for team in _teams_of_unit(unit, size, inquiry)]
    teams = [team for team in teams if _count(team, Duty.PLAYER, Duty.RESERVE)]
    waiting = [team for team in teams if not _count(team, Duty.PLAYER)]
    if waiting:
        message = Message(Doubt.APART.value, text=" ".join(person.name for person in waiting[0][0].players))
        options = {kind: KIND_NAMES[kind] for kind in (Kind.LEFT_OUT, Kind.ENTRY)}
        if inquiry.ask("only_reserves", (team[0].row for team in waiting), message, options) is Kind.LEFT_OUT:
            teams = [team for team in teams if _count(team, Duty.PLAYER)]
    return [_whole(team, size, inquiry) for team in teams]


def _teams_of_unit(entries: list[ListedTeam], size: Size, inquiry: Inquiry) -> Grouping:
    restarts = dict(zip(map(id, entries), accumulate(entry.serial == "1" for entry in entries), strict=True))
    names = (lambda entry: entry.name, lambda entry: entry.number)
    others = (lambda entry: entry.group, lambda entry: entry.serial, lambda entry: str(restarts[id(entry)]))
    if teams := _fitting(entries, size, *names, *others):
        return teams
    for label in names:
        # A label on more people than sit at one table names a team, though one with too few or too many.
        teams = _runs(entries, label)
        if len(teams) > 1 and max(_count(team, Duty.PLAYER) for team in teams) > size.side:
            return teams
    count = _count(entries, Duty.PLAYER, Duty.RESERVE)
    if count <= size.most or count % size.players or _count(entries, Duty.RESERVE):
        return [entries]
    teams = in_order([[_only(entry, Duty.PLAYER) for entry in entries]], size.players)
    if not may_go_in_order(entries, teams[0], inquiry):
        return [entries]
    return [
        [*team, *(_only(entry, Duty.LEADER) for entry in entries if _count([entry], Duty.LEADER))] for team in teams
    ]


def _fitting(entries: Sequence[ListedTeam], size: Size, *labels: Callable[[ListedTeam], str]) -> Grouping:
    """Return the runs of the first label that parts the entries into several teams, all of a size that is allowed."""
    for teams in (_runs(entries, label) for label in labels):
        counts = [_count(team, Duty.PLAYER, Duty.RESERVE) for team in teams]
        if len(teams) > 1 and all(size.players <= count <= size.most for count in counts):
            return teams
    return []


def _runs(entries: Sequence[ListedTeam], label: Callable[[ListedTeam], str]) -> Grouping:
    labels: Iterator[str] = accumulate(map(label, entries), lambda above, own: own or above)
    runs = groupby(zip(labels, entries, strict=True), lambda labelled: labelled[0])
    return _with_leaders([[entry for _label, entry in run] for _label, run in runs])


def _with_leaders(teams: Grouping) -> Grouping:
    """Give a leader who stands alone to the players below, or at the end of the list to those above."""
    found: Grouping = []
    held: list[ListedTeam] = []
    for team in teams:
        if _count(team, Duty.PLAYER, Duty.RESERVE):
            found.append([*team, *held])
            held = []
        else:
            held += team
    return [*found[:-1], [*found[-1], *held]] if found else []


def _count(entries: Sequence[ListedTeam], *duties: Duty) -> int:
    return sum(person.duty in duties for entry in entries for person in entry.players)


def _only(entry: ListedTeam, duty: Duty) -> ListedTeam:
    return replace(entry, players=tuple(person for person in entry.players if person.duty is duty))


def _whole(entries: Sequence[ListedTeam], size: Size, inquiry: Inquiry) -> ListedTeam:
    """Join a team's entries, with its reserves last. What differs from row to row labels its pairs, and is dropped."""

    def shared(texts: Iterator[str]) -> str:
        different = set(filter(None, texts))
        return different.pop() if len(different) == 1 else ""

    team = joined(sorted(entries, key=lambda entry: not _count([entry], Duty.PLAYER)))
    players, reserves, leaders = (list(_only(team, duty).players) for duty in Duty)
    if reserves and not size.reserves and len(players) >= size.players:
        rows = (entry.row for entry in entries if _count([entry], Duty.RESERVE))
        inquiry.warn(rows, Message(_("Set aside: %(reason)s."), reason=KIND_NAMES[Kind.RESERVE]))
        reserves = []
    return replace(
        team,
        players=_without_repeats([*players, *reserves], team.row, inquiry),
        leader=max(leaders, key=lambda person: bool(person.phone), default=None),
        name=shared(entry.name for entry in entries),
        group=shared(entry.group for entry in entries),
        number=shared(entry.number for entry in entries),
    )


def _without_repeats(people: Sequence[Person], row: int, inquiry: Inquiry) -> tuple[Person, ...]:
    """A captain is often named again among the players, and must not pass for a reserve."""
    firsts: dict[str, Person] = {}
    repeated = [person for person in people if firsts.setdefault(person.name, person) is not person]
    if not repeated:
        return tuple(people)
    message = Message(_("Some names stand twice in one entry, such as %(name)s. Who are they?"), name=repeated[0].name)
    options = {"same": Message(_("The same people")), "namesakes": Message(_("Others of the same name"))}
    return tuple(firsts.values() if inquiry.ask("twice", [row], message, options) == "same" else people)
