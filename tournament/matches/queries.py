"""Line-ups as they were sent, which a snapshot does not hold because they may still be secret."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from scoring.matches import in_list_order, with_gaps_filled
from tournament.models import Appearance, LineUp
from tournament.state.notices import ClockState
from tournament.state.records import MatchInfo, RoundInfo, TableInfo, TeamInfo
from tournament.state.snapshot import Snapshot

Boards = list[list[int]]
"""Each table's players, by their position in the team, from 1."""


class SentLineUp(NamedTuple):
    boards: Boards
    sealed: bool


def sent_line_ups(played: RoundInfo) -> dict[int, SentLineUp]:
    """Return them by team. A sealed one is for organizers and for its own team alone."""
    rows = LineUp.objects.filter(seat__round=played.id).values_list("seat__team__number", "boards", "sealed")
    return {team: SentLineUp(boards, sealed) for team, boards, sealed in rows}


def clock_has_started(snapshot: Snapshot, played: RoundInfo) -> bool:
    clock = snapshot.notices.clock_of(played) if played.published else None
    return clock is not None and clock.state is not ClockState.READY


def line_ups_are_out(snapshot: Snapshot, match: TableInfo) -> bool:
    """Whether a match's line-ups are open to all, and so out of the leaders' hands."""
    played = snapshot.round(match.round, drafts=True)
    if any(table.verdict for table in match.tables) or clock_has_started(snapshot, played):
        return True
    return LineUp.objects.filter(seat__table=match.id, sealed=False).exists()


def awaited_line_ups(snapshot: Snapshot) -> list[tuple[TeamInfo, MatchInfo]]:
    """Return the teams that have sent none for a match of the current round that has no result yet."""
    played = snapshot.current
    if not played or not snapshot.is_team_event:
        return []
    sent = sent_line_ups(played)
    return [
        (snapshot.teams[team], match)
        for team, match in sorted(played.table_of.items())
        if isinstance(match, MatchInfo) and team not in sent and not any(table.verdict for table in match.tables)
    ]


def with_sealed_line_ups(snapshot: Snapshot, played: RoundInfo) -> Snapshot:
    """Return the event as it will be once a round's line-ups are revealed."""

    def lined_up(team: TeamInfo, boards: Boards) -> TeamInfo:
        seats = {
            (played.number, board): tuple(team.players[position - 1] for position in positions)
            for board, positions in enumerate(boards, start=1)
        }
        return replace(team, appearances=tuple((dict(team.appearances) | seats).items()))

    sent = sent_line_ups(played)
    changed = {team: lined_up(snapshot.teams[team], one.boards) for team, one in sent.items() if one.sealed}
    return snapshot.supposing(teams={**snapshot.teams, **changed}) if changed else snapshot


def next_line_up(snapshot: Snapshot, played: RoundInfo, team: int) -> Boards:
    """Return what a team has sent for a round, or else how it is seated there."""
    sent = sent_line_ups(played).get(team)
    return sent.boards if sent and sent.sealed else standing_line_ups(snapshot, played.number + 1, [team])[team]


def standing_line_ups(snapshot: Snapshot, before_round: int, teams: Collection[int]) -> dict[int, Boards]:
    """Return what each team plays with if it sends none: its last line-up, and at first its list in order."""
    rows = Appearance.objects.filter(
        seat__round__event=snapshot.event, seat__round__number__lt=before_round, seat__team__number__in=teams
    )
    last: dict[int, dict[int, dict[int, int]]] = {}
    in_order = rows.order_by("seat__round__number", "seat__board", "position")
    for team, board, place, position in in_order.values_list(
        "seat__team__number", "seat__board", "position", "player__position"
    ):
        last.setdefault(team, {}).setdefault(board, {})[place] = position + 1
    usual = in_list_order(snapshot.rules.tables_per_match, snapshot.side_size)

    def standing(team: int) -> Boards:
        boards = [list(board.values()) for board in last.get(team, {}).values()]
        return with_gaps_filled(boards, len(snapshot.teams[team].players)) or usual

    return {team: standing(team) for team in teams}
