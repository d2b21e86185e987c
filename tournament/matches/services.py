"""Sending and revealing line-ups, and settling a level match."""

from collections.abc import Collection, Iterable, Mapping

from scoring.matches import check_line_up
from scoring.messages import BadInput
from scoring.messages import gettext_noop as _
from tournament.core.bulk_insert import insert_rows
from tournament.core.refusals import InvalidState
from tournament.matches.queries import (
    Boards,
    SentLineUp,
    clock_has_started,
    line_ups_are_out,
    sent_line_ups,
    standing_line_ups,
)
from tournament.models import Appearance, Event, LineUp, Player, Seat
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction_with_snapshot
from tournament.state.records import MatchInfo, RoundInfo
from tournament.state.snapshot import Snapshot


def seat_standing_line_ups(snapshot: Snapshot, round_id: int, teams: Collection[int]) -> None:
    """Seat the players of teams that have just been paired."""
    number = next((played.number for played in snapshot.rounds if played.id == round_id), len(snapshot.rounds) + 1)
    _seat(round_id, standing_line_ups(snapshot, number, teams))


def send_line_up(
    event: Event, actor: Actor, number: int, team: int, boards: Boards, reason: str = "", *, by_team: bool = False
) -> None:
    """Keep a line-up sealed until the opponents' is in or play begins. After that only the desk may change it."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        played = snapshot.round(number, drafts=not by_team)
        names, match = snapshot.team(team).players, _match_of(played, team)
        check_line_up(boards, names, len(match.tables), snapshot.side_size)
        sent = sent_line_ups(played)
        if team in sent and sent[team].boards == boards:
            return
        if any(table.verdict for table in match.tables):
            text = _("Match %(match)s already has a result, so its line-ups stand.")
            raise InvalidState(text, match=match.ordinal)
        shown = line_ups_are_out(snapshot, match)
        if by_team and (shown or played is not snapshot.current):
            raise InvalidState(_("The line-ups are out, or play has begun. Only the records desk can change yours."))
        _seal(played, team, boards)
        lined_up = [" / ".join(names[position - 1] for position in board) for board in boards]
        change.log(Action.SEND_LINE_UP, round=number, team=team, after={"players": lined_up}, renews_round=number)
        if shown or {team, *sent}.issuperset(match.teams):
            reveal_line_ups(change, number, match.teams)


def carry_line_ups(
    change: Change,
    snapshot: Snapshot,
    played: RoundInfo,
    sent: Mapping[int, SentLineUp],
    new: Iterable[Collection[int]],
) -> None:
    """Bring the line-ups that were `sent` before a reseating to the `new` matches, as if they were sent just now."""
    for teams in new:
        if senders := sent.keys() & teams:
            for team in senders:
                _seal(played, team, sent[team].boards)
            if senders.issuperset(teams) or clock_has_started(snapshot, played):
                reveal_line_ups(change, played.number, teams)


def reveal_line_ups(change: Change, number: int, teams: Collection[int]) -> None:
    """Seat the players of any sealed line-ups that these teams have in a round."""
    seats = Seat.objects.filter(round__event=change.event, round__number=number, team__number__in=teams)
    sealed = LineUp.objects.filter(seat__in=seats, sealed=True)
    if line_ups := dict(sealed.values_list("seat__team__number", "boards")):
        _seat(change.event.rounds.get(number=number).pk, line_ups)
        sealed.update(sealed=False)
        change.log(Action.REVEAL_LINE_UPS, round=number, teams=sorted(line_ups), renews_round=number)


def decide_match(event: Event, actor: Actor, number: int, ordinal: int, team: int, reason: str = "") -> None:
    """Name the winner of a match that is level and may not be drawn."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        played = snapshot.round(number)
        match = played.match(ordinal)
        if team not in match.teams:
            text = _("Match %(match)s is between teams %(teams)s.")
            raise BadInput(text, match=ordinal, teams=match.teams, field="team")
        decided = match.verdict and match.verdict.decided_by and match.verdict.winner
        if not (decided or match.awaits_decider):
            text = _("Match %(match)s needs a decider only once it is played out, is level and may not be drawn.")
            raise InvalidState(text, match=ordinal)
        if decided == team:
            return
        if decided:
            change.need_reason(_("Match %(match)s is decided already, so changing it needs a reason."), match=ordinal)
        seats = Seat.objects.filter(table=match.id)
        seats.update(won_decider=False)
        seats.filter(team__number=team).update(won_decider=True)
        change.log(Action.DECIDE_MATCH, round=number, match=ordinal, team=team, renews_round=number)


def drop_deciders(change: Change, number: int, teams: Collection[int]) -> None:
    """Forget the deciders of matches that have a table to play again, so that a new tie is not settled by the old."""
    seats = Seat.objects.filter(round__event=change.event, round__number=number, team__number__in=teams)
    for team in seats.filter(won_decider=True).values_list("team__number", flat=True):
        seats.filter(team__number=team).update(won_decider=False)
        change.log(Action.DROP_DECIDER, round=number, team=team, renews_round=number)


def _seal(played: RoundInfo, team: int, boards: Boards) -> None:
    seat = Seat.objects.get(round=played.id, team__number=team, board=1)
    LineUp.objects.update_or_create(seat=seat, defaults={"boards": boards, "sealed": True})


def _match_of(played: RoundInfo, team: int) -> MatchInfo:
    if isinstance(match := played.table_of.get(team), MatchInfo):
        return match
    text = _("Number %(team)s plays no match of several tables in round %(round)s, so it needs no line-up.")
    raise InvalidState(text, team=team, round=played.number)


def _seat(round_id: int, line_ups: Mapping[int, Boards]) -> None:
    seats = Seat.objects.filter(round=round_id, team__number__in=line_ups, table__isnull=False)
    players = Player.objects.current().filter(team__in=seats.values("team"))
    ids = {(team, position + 1): pk for pk, team, position in players.values_list("id", "team__number", "position")}
    Appearance.objects.filter(seat__in=seats).delete()
    appearances = [
        (seat, ids[team, position], place)
        for seat, team, board in seats.values_list("id", "team__number", "board")
        for place, position in enumerate(line_ups[team][board - 1])
    ]
    insert_rows(Appearance, ["seat", "player", "position"], appearances)
