"""A round's worksheet, with a row for each side of each table, and the worksheet of why they were paired."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scoring.messages import pgettext
from scoring.points import from_thousandths
from tournament.core.words import gettext as _
from tournament.core.words import listed, translate, translate_mark
from tournament.exports.workbooks.columns import briefly, if_any, outcome_of, team_columns, worksheet_of
from tournament.exports.workbooks.worksheets import Column, Value, Worksheet
from tournament.pairing.queries.seat_explanations import how_paired
from tournament.standings.queries.captions import seat_name
from tournament.state.records import MatchInfo, RoundInfo, TableInfo, TeamInfo
from tournament.state.round_names import group_name, group_of, round_name, round_title, table_name
from tournament.state.series_text import game_marks
from tournament.state.snapshot import Snapshot


class _Seating(NamedTuple):
    table: TableInfo | None
    """None for a bye."""
    teams: Sequence[int]


class _Side(NamedTuple):
    table: TableInfo | None
    team: TeamInfo
    mark: Value = None
    outcome: Value = None
    points: Value = None


def round_worksheet(snapshot: Snapshot, played: RoundInfo, only_group: str | None = None) -> Worksheet:
    seatings = _seatings(snapshot, played, only_group)
    sides = [_side(snapshot, played, team, table) for table, teams in seatings for team in teams]
    games = list(map(_games, sides))
    names = (side.table and table_name(snapshot, side.table) for side in sides)
    columns = [
        Column(_("Table no."), [_label(side.table) for side in sides], strong=True),
        *if_any(_("Group"), [group_of(snapshot, played, side.team.number) for side in sides]),
        *if_any(_("Match"), [translate(name) if name else None for name in names]),
        *team_columns([side.team for side in sides]),
        *if_any(_("Seats"), [seat_name(side.table, side.team.number) for side in sides]),
        Column(_("Series score") if any(games) else translate(snapshot.game.slip.label), [side.mark for side in sides]),
        Column(_("Outcome"), [side.outcome for side in sides]),
        Column(_("Points"), [side.points for side in sides], strong=True),
        *if_any(_("Each game"), [", ".join(own) for own in games]),
    ]
    title, notes = translate(round_title(snapshot, played.number)), list(map(translate, how_paired(snapshot, played)))
    matches = {row for row, side in enumerate(sides, 1) if isinstance(side.table, MatchInfo)}
    if matches:
        notes.append(_("A shaded row gives a whole match's score. Its tables follow."))
    return replace(
        worksheet_of(snapshot, title, _subtitle(snapshot, played, only_group), columns, notes),
        joined={row for row, side in enumerate(sides, 1) if side.table and side.team.number != side.table.teams[0]},
        shaded=matches,
        in_section={row for row, side in enumerate(sides, 1) if side.table and side.table.board},
    )


def reasons_worksheets(snapshot: Snapshot, rounds: Sequence[RoundInfo], group: str | None = None) -> list[Worksheet]:
    """Return one worksheet for all the rounds, or none if no table has a reason."""
    rows = [
        (played.number, _label(table), listed(teams), "\n".join(reasons))
        for played in rounds
        for table, teams in _seatings(snapshot, played, group)
        if not (table and table.board)
        if (reasons := [translate(reason.message()) for team in teams for reason in played.reasons.get(team, ())])
    ]
    if not rows:
        return []
    numbers, labels, parties, why = zip(*rows, strict=True)
    title = _("Why this pairing")
    columns = [
        Column(_("Round"), numbers),
        Column(_("Table no."), labels, strong=True),
        Column(_("Team no.", pgettext("singles", "Player no.")), parties),
        Column(title, why, prose=True),
    ]
    return [worksheet_of(snapshot, title, title, columns)]


def _seatings(snapshot: Snapshot, played: RoundInfo, only_group: str | None) -> list[_Seating]:
    def wanted(team: int) -> bool:
        return only_group is None or group_of(snapshot, played, team) == only_group

    matches = [match for match in played.matches if any(map(wanted, match.teams))]
    tables = [one for match in matches for one in ((match, *match.tables) if snapshot.is_team_event else (match,))]
    byes = [_Seating(None, (team,)) for team in played.byes if wanted(team)]
    return [*(_Seating(table, table.teams) for table in tables), *byes]


def _subtitle(snapshot: Snapshot, played: RoundInfo, group: str | None) -> str:
    results = _("Results of round %(round)s") if snapshot.finished else _("Results of round %(round)s (provisional)")
    name = round_name(snapshot, played.number)
    scope = [group and translate(group_name(group)), "round" not in name.values and translate(name)]
    return " · ".join([*(part for part in scope if part), results % {"round": played.number}])


def _label(table: TableInfo | None) -> Value:
    if table is None:
        return _("Bye")
    return _("Match %(match)s") % {"match": table.ordinal} if isinstance(table, MatchInfo) else table.number


def _side(snapshot: Snapshot, played: RoundInfo, number: int, table: TableInfo | None) -> _Side:
    """Only a whole match earns points, so its tables show none."""
    board = table.board if table else 0
    team = snapshot.teams[number].in_round(played.number, board)
    if isinstance(table, MatchInfo):
        team = briefly(snapshot.teams[number])  # Its tables name the players.
    if table and not table.finished:
        return _Side(table, team, outcome=_("No result"))
    earned = table.verdict.sides[number] if table and table.verdict else played.bye_earns
    mark = earned.mark
    # A level such as "9" would otherwise be flagged by Excel as a number stored as text.
    if isinstance(mark, str):
        mark = int(mark) if mark.isdecimal() else translate_mark(mark)
    outcome = outcome_of(earned) if table else _("Bye")
    return _Side(table, team, mark, outcome, None if board else from_thousandths(earned.points))


def _games(side: _Side) -> list[str]:
    """The marks of each game of a series, with the side's own first."""
    if not (side.table and side.table.verdict):
        return []
    teams = sorted(side.table.teams, key=side.team.number.__ne__)
    return [game_marks(game, teams) for game in side.table.verdict.games]
