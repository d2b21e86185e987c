"""Rewriting a team's players, so that past rounds and line-ups go on naming the same people."""

from collections.abc import Mapping, Sequence

from django.db.models import F
from django.utils import timezone

from scoring.matches import with_gaps_filled
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.matches.queries import next_line_up
from tournament.models import LineUp, Player
from tournament.state.changes import Change
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.services.entries import Person, name_key

_NO_POSITION = 99  # Of a player who was dropped, and whose place nobody took.


def rewrite_players(change: Change, snapshot: Snapshot, team: TeamInfo, people: Sequence[Person]) -> list[Message]:
    """Correct, reorder, add or drop players, and return warnings.

    One whose name stays is the same person, wherever it now stands. Any other name is a corrected spelling, unless
    the team grows or shrinks by it.
    """
    current = Player.objects.current().filter(team_id=team.id)
    unmatched, rows = list(current), {}
    for position, person in enumerate(people):
        if same := next((row for row in unmatched if name_key(row.name) == name_key(person.name)), None):
            rows[position] = same
            unmatched.remove(same)
    free = [position for position in range(len(people)) if position not in rows]
    warnings = _check_change(change, snapshot, coming=len(free), going=len(unmatched))
    rows |= zip(free, unmatched, strict=False)
    for row in unmatched[len(free) :]:
        _drop(snapshot, team, row)
    moves = {row.position: position for position, row in rows.items()}
    if len(people) < len(team.players) or any(old != new for old, new in moves.items()):
        _move_line_ups(team, moves, len(people))
    current.update(position=F("position") + _NO_POSITION)  # Out of each other's way, as no two may share a position.
    for position, person in enumerate(people):
        if kept := rows.get(position):
            Player.objects.filter(pk=kept.pk).update(position=position, name=person.name, phone=person.phone)
        else:
            bring_in(team, position, person)
    return warnings


def bring_in(team: TeamInfo, position: int, person: Person) -> Player:
    """Put somebody in a free position. One who played for the team before is the same person again."""
    earlier = Player.objects.filter(team=team.id).exclude(left_at=None)
    row = next((row for row in earlier if name_key(row.name) == name_key(person.name)), Player(team_id=team.id))
    row.position, row.name, row.phone, row.left_at = position, person.name, person.phone or row.phone, None
    row.save()
    return row


def _check_change(change: Change, snapshot: Snapshot, *, coming: int, going: int) -> list[Message]:
    if coming != going:
        change.need_unfinished()
        if coming and going and snapshot.rounds:
            text = _("Play has begun, so correct a name first, and add or drop a player afterwards.")
            raise BadInput(text, field="players")
        if snapshot.rounds:
            change.need_reason(_("Play has begun, so adding or dropping a player needs a reason."))
    elif coming and snapshot.rounds:
        change.need_reason(_("Play has begun, so correcting a name needs a reason."))
        text = _(
            "The name is corrected in every round, past ones too. If somebody else is to play, put the old name back "
            "and make a substitution."
        )
        return [Message(text)]
    return []


def _drop(snapshot: Snapshot, team: TeamInfo, row: Player) -> None:
    for played in snapshot.rounds:
        match = played.table_of.get(team.number)
        if match and not all(table.finished for table in match.tables):
            boards = zip(match.tables, next_line_up(snapshot, played, team.number), strict=True)
            if any(row.position + 1 in board and not table.finished for table, board in boards):
                text = _("%(name)s is in the line-up of round %(round)s. Change that first, or wait for the result.")
                raise InvalidState(text, name=row.name, round=played.number, field="players")
    if row.appearances.exists():
        Player.objects.filter(pk=row.pk).update(left_at=timezone.now())
    else:
        row.delete()


def _move_line_ups(team: TeamInfo, moves: Mapping[int, int], players: int) -> None:
    """Line-ups go by position: those that were sent, and through retired players the one that stands."""
    for row in Player.objects.filter(team=team.id).exclude(left_at=None):
        Player.objects.filter(pk=row.pk).update(position=moves.get(row.position, _NO_POSITION))
    for line_up in LineUp.objects.filter(seat__team=team.id):
        moved = [[moves.get(position - 1, _NO_POSITION) + 1 for position in board] for board in line_up.boards]
        line_up.boards = with_gaps_filled(moved, players)
        line_up.save(update_fields=["boards"])
