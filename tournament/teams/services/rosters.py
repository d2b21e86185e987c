"""Previewing and importing a roster."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import IO

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from tournament.models import Event
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor, event_transaction_with_snapshot
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.queries import without_partners
from tournament.teams.rosters.detection import choose_layout
from tournament.teams.rosters.files import grids_from_file
from tournament.teams.rosters.grid import MAX_BYTES, Grid
from tournament.teams.rosters.layout import Layout, LayoutCorrection
from tournament.teams.rosters.reading import read_roster
from tournament.teams.rosters.roster import ListedTeam, Problem, Roster, Severity, error, warning
from tournament.teams.rosters.text import grids_from_text
from tournament.teams.services.entries import Person, TeamEntry, name_key, players_key, same_unit, warnings_about
from tournament.teams.services.partners import add_individuals, already_entered, namesakes_of
from tournament.teams.services.teams import add_entries


@dataclass(frozen=True)
class RosterReport:
    """What importing a roster would do, or has done."""

    layout: Layout
    teams: Sequence[tuple[int, TeamEntry]]
    """The new ones, each with its row."""
    skipped: int
    problems: Sequence[Problem]
    numbers: Sequence[int] = ()
    """What the teams were entered as, once they have been."""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level is Severity.ERROR]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.level is Severity.WARNING]


def open_roster(event: Event, file: IO[bytes] | None, text: str) -> tuple[Grid, ...]:
    team_size = snapshot_of(event.slug).entry_size
    if file is not None:
        return grids_from_file(file.read(MAX_BYTES + 1), team_size)
    if not text.strip():
        raise BadInput(_("Choose a file or paste the list."))
    return grids_from_text(text, team_size)


def preview_roster(event: Event, grids: Sequence[Grid], correction: LayoutCorrection) -> RosterReport:
    snapshot = snapshot_of(event.slug)
    return _report(*_read(grids, correction, snapshot.entry_size), snapshot)


def import_roster(
    event: Event, actor: Actor, grids: Sequence[Grid], correction: LayoutCorrection, reason: str = ""
) -> RosterReport:
    """Enter every new team, or none if the report has errors."""
    layout, roster = _read(grids, correction, snapshot_of(event.slug).entry_size)
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        report = _report(layout, roster, snapshot)
        if report.errors:
            return report
        entries = [entry for _row, entry in report.teams]
        if snapshot.draws_partners:
            first = len(without_partners(event)) + 1
            return replace(report, numbers=range(first, first + len(add_individuals(change, snapshot, entries))))
        return replace(report, numbers=add_entries(change, snapshot, entries))


def _read(grids: Sequence[Grid], correction: LayoutCorrection, team_size: int) -> tuple[Layout, Roster]:
    layout = choose_layout(grids, team_size, correction)
    return layout, read_roster(grids, layout, team_size)


def _report(layout: Layout, roster: Roster, snapshot: Snapshot) -> RosterReport:
    repeats = dict(_repeats(roster.teams, snapshot))
    problems = [*roster.problems, *repeats.values()]
    teams = []
    for index, team in enumerate(roster.teams):
        if index in repeats:
            continue
        entry = TeamEntry(
            [Person(player.name, player.phone) for player in team.players], team.unit, team.name, team.group
        )
        try:
            teams.append((team.row, entry.cleaned(snapshot.entry_size)))
        except BadInput as refusal:
            problems.append(Problem(team.row, Severity.ERROR, refusal.message))
    if snapshot.draws_partners:
        return _of_individuals(RosterReport(layout, teams, len(repeats), problems), snapshot)
    for index, message in warnings_about([entry for _row, entry in teams], snapshot):
        problems.append(Problem(teams[index][0], Severity.WARNING, message))
    if too_many := teams[MAX_TEAMS - len(snapshot.teams) :]:
        problems.append(
            error(
                too_many[0][0],
                _(
                    "An event can hold at most %(limit)s teams.",
                    pgettext("singles", "An event can hold at most %(limit)s players."),
                ),
                limit=MAX_TEAMS,
            )
        )
    return RosterReport(layout, teams, len(repeats), sorted(problems, key=lambda problem: problem.row))


def _of_individuals(report: RosterReport, snapshot: Snapshot) -> RosterReport:
    """Skip those who are entered already, and warn of namesakes. An individual has no team name or group."""
    listed = [(row, TeamEntry(entry.players, entry.unit)) for row, entry in report.teams]
    known = already_entered([entry for _row, entry in listed], snapshot)
    new = [one for index, one in enumerate(listed) if index not in known]
    skipped = [
        warning(listed[at][0], _("%(names)s: entered already, so skipped."), names=listed[at][1].label) for at in known
    ]
    namesakes = namesakes_of([entry for _row, entry in new], snapshot)
    problems = [*report.problems, *skipped, *(Problem(new[at][0], Severity.WARNING, text) for at, text in namesakes)]
    return replace(report, teams=new, skipped=len(known), problems=sorted(problems, key=lambda problem: problem.row))


def _repeats(teams: Sequence[ListedTeam], snapshot: Snapshot) -> Iterator[tuple[int, Problem]]:
    """Yield the index of each team to skip as a repeat, with the problem to report.

    The same partners are the same team, even if their unit is now spelt differently. A single name is weaker
    evidence: it may be listed twice, and matches one entered player, who must not be of another unit.
    """
    alone = snapshot.entry_size == 1
    entered: defaultdict[tuple[str, ...], list[TeamInfo]] = defaultdict(list)
    for known in snapshot.teams.values():
        entered[players_key(known.players)].append(known)
    rows: dict[tuple[tuple[str, ...], str], int] = {}
    for index, team in enumerate(teams):
        names = [player.name for player in team.players]
        label, namesakes, key = (
            " / ".join(names),
            entered[players_key(names)],
            (players_key(names), name_key(team.unit)),
        )
        if match := next((known for known in namesakes if not alone or same_unit(known.unit, team.unit)), None):
            if alone:
                namesakes.remove(match)
            text = _(
                "%(names)s: already entered as team %(team)s, so skipped.",
                pgettext("singles", "%(names)s: already entered as player %(team)s, so skipped."),
            )
            yield index, warning(team.row, text, names=label, team=match.number)
        elif key in rows and not alone:
            text = _("%(names)s: already listed in row %(first)s, so skipped.")
            yield index, warning(team.row, text, names=label, first=rows[key])
        rows.setdefault(key, team.row)
