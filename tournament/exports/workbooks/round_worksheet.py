"""A round's worksheet: one row for each table and each bye, with what every side earned and why they were paired."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.points import from_thousandths
from tournament.core.words import translate, translate_mark
from tournament.exports.workbooks.columns import if_any, outcome_of, team_columns, worksheet_of
from tournament.exports.workbooks.worksheets import Column, Value, Worksheet
from tournament.pairing.queries.seat_explanations import how_paired
from tournament.standings.queries.captions import seat_name
from tournament.state.records import MatchInfo, RoundInfo, TableInfo, TeamInfo
from tournament.state.round_names import group_name, group_of, round_name, round_title, table_name
from tournament.state.series_text import game_marks
from tournament.state.snapshot import Snapshot


class _Side(NamedTuple):
    team: TeamInfo | None = None
    seat: Value = None
    mark: Value = None
    outcome: Value = None
    points: Value = None


def round_worksheet(snapshot: Snapshot, played: RoundInfo, only_group: str | None = None) -> Worksheet:
    def wanted(team: int) -> bool:
        return only_group is None or group_of(snapshot, played, team) == only_group

    matches = [match for match in played.matches if any(map(wanted, match.teams))]
    tables = [one for match in matches for one in ((match, *match.tables) if snapshot.is_team_event else (match,))]
    byes = list(filter(wanted, played.byes))
    seatings = [*(table.teams for table in tables), *((team,) for team in byes)]
    labels: list[Value] = [*map(_label, tables), *[_("Bye")] * len(byes)]
    places = [*tables, *[None] * len(byes)]
    names = [translate(name) if (name := table_name(snapshot, table)) else None for table in tables]
    columns = [
        Column(_("Table no."), labels, strong=True),
        *if_any(_("Group"), [group_of(snapshot, played, teams[0]) for teams in seatings]),
        *if_any(_("Match"), [*names, *[None] * len(byes)]),
    ]
    series = [(table.verdict.games if table.verdict else (), table.teams) for table in tables]
    most_games = max((len(games) for games, _teams in series), default=0)
    mark = _("Series score") if most_games else translate(snapshot.game.slip.label)
    for seat in range(snapshot.game.sides):
        sides = [
            _side(snapshot, played, teams[seat], table) if seat < len(teams) else _Side()
            for teams, table in zip(seatings, places, strict=True)
        ]
        group = [_("First side"), _("Second side"), _("Third side"), _("Fourth side")][seat]
        columns += [
            *team_columns([side.team for side in sides], group),
            *if_any(_("Seats"), [side.seat for side in sides], group),
            Column(mark, [side.mark for side in sides], group),
            Column(_("Outcome"), [side.outcome for side in sides], group),
            Column(_("Points"), [side.points for side in sides], group, strong=True),
        ]
    for index in range(most_games):
        marks = [game_marks(own[index], teams) if index < len(own) else None for own, teams in series]
        columns.append(Column(_("Game %(game)s") % {"game": index + 1}, [*marks, *[None] * len(byes)]))
    columns += if_any(
        _("Why this pairing"),
        [
            "" if table and table.board else _reasons(played, teams)
            for teams, table in zip(seatings, places, strict=True)
        ],
        prose=True,
    )
    title, notes = translate(round_title(snapshot, played.number)), list(map(translate, how_paired(snapshot, played)))
    return worksheet_of(snapshot, title, _subtitle(snapshot, played, only_group), columns, notes)


def _subtitle(snapshot: Snapshot, played: RoundInfo, group: str | None) -> str:
    results = _("Results of round %(round)s") if snapshot.finished else _("Results of round %(round)s (provisional)")
    name = round_name(snapshot, played.number)
    scope = [group and translate(group_name(group)), "round" not in name.values and translate(name)]
    return " · ".join([*(part for part in scope if part), results % {"round": played.number}])


def _label(table: TableInfo) -> Value:
    return _("Match %(match)s") % {"match": table.ordinal} if isinstance(table, MatchInfo) else table.number


def _side(snapshot: Snapshot, played: RoundInfo, number: int, table: TableInfo | None) -> _Side:
    """Only a whole match earns points, so its tables show none."""
    board = table.board if table else 0
    team, seat = snapshot.teams[number].in_round(played.number, board), seat_name(table, number)
    if table and not table.finished:
        return _Side(team, seat, outcome=_("No result"))
    earned = table.verdict.sides[number] if table and table.verdict else played.bye_earns
    mark = earned.mark
    # A level such as "9" would otherwise be flagged by Excel as a number stored as text.
    if isinstance(mark, str):
        mark = int(mark) if mark.isdecimal() else translate_mark(mark)
    outcome = _("Bye") if number in played.byes else outcome_of(earned)
    return _Side(team, seat, mark, outcome, None if board else from_thousandths(earned.points))


def _reasons(played: RoundInfo, teams: Sequence[int]) -> str:
    return "\n".join(translate(reason.message()) for team in teams for reason in played.reasons.get(team, ()))
