"""The fifth pass: makes teams of players who are listed one by one."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import multimode

from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.names import is_likely_name
from tournament.teams.rosters.roster import ListedTeam

Grouping = list[list[ListedTeam]]


def make_teams(
    entries: Sequence[ListedTeam], team_size: int, inquiry: Inquiry, *, one_column: bool
) -> list[ListedTeam]:
    """Join one table's entries by number or team name if either tells teams apart, and failing that ask.

    With several columns of names that make a team, a row that lacks a player is faulty and is never joined to another.
    """
    usual = max(multimode(len(entry.players) for entry in entries), default=team_size)
    run_together = (
        usual > team_size and usual % team_size == 0 and not any(entry.serial or entry.number for entry in entries)
    )
    if not one_column or not (usual < team_size or run_together):
        return _without_groups_of_one(list(entries))
    teams = _by_labels(entries, team_size)
    sizes = _sizes(teams)
    # A label on twice or three times as many players as a team has names a delegation, not a team.
    if not teams or (any(size > team_size for size in sizes) and not any(size % team_size for size in sizes)):
        runs = teams or _by_unit(entries, team_size)
        teams = in_order(runs, team_size)
        is_plain = max(_sizes(runs)) <= team_size or all(_sits_in_order(team, team_size) for team in teams)
        names = [person.name for entry in entries for person in entry.players]
        is_plain &= all(len(name) < 4 or is_likely_name(name) for name in names)  # Or each may be a whole team.
        if not is_plain and not may_go_in_order(entries, teams[0], inquiry):
            return list(entries)
    return _without_groups_of_one(list(map(joined, teams)), fewest=2)


def may_go_in_order(entries: Sequence[ListedTeam], first: Sequence[ListedTeam], inquiry: Inquiry) -> bool:
    """Ask once for all sheets, as forty units' forms are all alike."""
    names = [person.name for entry in first for person in entry.players]
    if len(names) == 1:
        message = Message(_("Some rows hold several names. Is each an entry of its own?"))
    else:
        message = Message(
            _("Nothing says who plays with whom. Do the names make teams in their order, starting with %(names)s?"),
            names=names,
        )
    options = {"yes": Message(_("Yes, in order")), "no": Message(_("No, I will correct the list"))}
    return inquiry.ask_under("ask.in_order", [entries[0].row], message, options) == "yes"


def joined(team: Sequence[ListedTeam]) -> ListedTeam:
    return replace(
        team[0],
        players=tuple(person for entry in team for person in entry.players),
        units=tuple(dict.fromkeys(unit for entry in team for unit in entry.units)),
        name=next((entry.name for entry in team if entry.name), ""),
        group=next((entry.group for entry in team if entry.group), ""),
        number=next((entry.number for entry in team if entry.number), ""),
    )


def _without_groups_of_one(teams: list[ListedTeam], fewest: int = 3) -> list[ListedTeam]:
    """组 also means a pair. Where 第1组, 第2组 … hold one team each, they are not groups to be ranked apart."""
    counts = Counter(team.group for team in teams)
    if (
        len(counts) >= fewest
        and len(counts) == len(teams)
        and all(re.fullmatch(r"第?[\d一二三四五六七八九十]+[组队对]?", group) for group in counts)
    ):
        return [replace(team, group="") for team in teams]
    return teams


def _sizes(teams: Grouping) -> list[int]:
    return [sum(len(entry.players) for entry in team) for team in teams]


def unit_of(entry: ListedTeam) -> str:
    return next(iter(entry.units), entry.unit_above or entry.unit)


def _by_labels(entries: Sequence[ListedTeam], team_size: int) -> Grouping:
    labelled = [*_by_label(entries, lambda entry: entry.number), *_by_label(entries, lambda entry: entry.name)]
    # A serial number that only counts the rows joins few of them, and one that counts seats recurs far apart.
    labelled += [
        runs for runs in _by_label(entries, lambda entry: entry.serial)[:1] if 3 * len(runs) <= 2 * len(entries)
    ]
    labelled += [runs for runs in _by_label(entries, lambda entry: entry.group)[:1] if set(_sizes(runs)) == {team_size}]
    joining = (teams for teams in labelled if len(teams) < len(entries))
    return max(joining, key=lambda teams: _sizes(teams).count(team_size), default=[])


def _by_label(entries: Sequence[ListedTeam], label: Callable[[ListedTeam], str]) -> list[Grouping]:
    """The ways a label may be meant: for a run of rows, throughout the list, or afresh in each unit and group."""
    labels: list[str] = []
    for entry in entries:
        labels.append(label(entry) or (labels[-1] if labels else ""))
    if not any(labels):
        return []
    runs = [
        index
        for index, (_label, run) in enumerate(groupby(zip(labels, (entry.unit for entry in entries), strict=True)))
        for _entry in run
    ]
    within = [(unit_of(entry), entry.group, text) for entry, text in zip(entries, labels, strict=True)]
    return [gather(entries, keys) for keys in (runs, within, labels)]


def gather(entries: Sequence[ListedTeam], keys: Sequence[Hashable]) -> Grouping:
    teams: dict[Hashable, list[ListedTeam]] = {}
    for entry, key in zip(entries, keys, strict=True):
        teams.setdefault(key, []).append(entry)
    return list(teams.values())


def _by_unit(entries: Sequence[ListedTeam], team_size: int) -> Grouping:
    """Count each unit's players off by themselves, so that one missing player does not shift every team below."""
    runs = [
        list(run)
        for _key, run in groupby(entries, lambda entry: (unit_of(entry), entry.group, len(entry.players) == team_size))
    ]
    mixed = _sizes(runs).count(1) > len(runs) / 2
    return [list(entries)] if mixed else runs


def in_order(runs: Grouping, team_size: int) -> Grouping:
    singles = ([replace(entry, players=(person,)) for entry in run for person in entry.players] for run in runs)
    return [run[start : start + team_size] for run in singles for start in range(0, len(run), team_size)]


def _sits_in_order(team: Sequence[ListedTeam], team_size: int) -> bool:
    """Whether the list itself numbers these players as one team: 1 and 2 each time, or 队员3 and 队员4."""
    if team_size > 1 and [entry.serial for entry in team] == [str(place + 1) for place in range(team_size)]:
        return True
    first = team[0].seat or 0
    return first % team_size == 1 and [entry.seat for entry in team] == list(range(first, first + team_size))
