"""Changing who sits where, in a draft or in a round as it was really played."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from scoring.messages import BadInput, Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing.plans import Seating
from tournament.core.refusals import InvalidState
from tournament.matches.queries import sent_line_ups
from tournament.matches.services import carry_line_ups
from tournament.models import Event, Round, Seat, Stamp, Table
from tournament.pairing.queries.bracket_seats import due_slots, slots_of, wrong_teams
from tournament.pairing.queries.drafts import basis_of
from tournament.pairing.queries.due import pairing_order
from tournament.pairing.queries.free_seats import is_vacated, seating_with
from tournament.pairing.queries.planning import plan_by_hand
from tournament.pairing.services.finals import mark_finals
from tournament.pairing.services.seat_storage import check_seating, logged_seating, store_plan
from tournament.rounds.services.leavers import record_takeovers, void_forfeits
from tournament.rounds.services.rounds import check_as_seen
from tournament.rulings.services import revoke_head_starts
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction_with_snapshot
from tournament.state.records import RoundInfo
from tournament.state.snapshot import Snapshot


def reseat_round(
    event: Event, actor: Actor, number: int, seating: Seating, reason: str = "", *, seen: str | None = None
) -> list[Message]:
    """Seat the whole round as `seating` says. Like the others here, return warnings of rematches."""
    return _reseat(event, actor, number, reason, seen, lambda _snapshot, _played: seating)


def reseat_tables(
    event: Event, actor: Actor, number: int, changed: Seating, reason: str = "", *, seen: str | None = None
) -> list[Message]:
    """Seat the tables and byes in `changed`. Those that it takes no team from stay as they are."""

    def whole(snapshot: Snapshot, played: RoundInfo) -> Seating:
        moved = set(changed.teams)
        return Seating(
            [*(match.teams for match in played.matches if moved.isdisjoint(match.teams)), *changed.tables],
            [*(team for team in played.byes if team not in moved), *changed.byes],
        )

    return _reseat(event, actor, number, reason, seen, whole)


def swap_teams(
    event: Event, actor: Actor, number: int, first: int, second: int, reason: str = "", *, seen: str | None = None
) -> list[Message]:
    def swapped(snapshot: Snapshot, played: RoundInfo) -> Seating:
        if strangers := [team for team in (first, second) if team not in played.teams]:
            raise BadInput(
                _(
                    "Team %(teams)s is not in round %(round)s.",
                    pgettext("singles", "Player %(teams)s is not in round %(round)s."),
                ),
                teams=strangers,
                round=number,
            )
        if played.table_of.get(first) is played.table_of.get(second):
            raise BadInput(
                _(
                    "Choose two teams from different tables.",
                    pgettext("singles", "Choose two players from different tables."),
                )
            )
        return _swapped(played.seating, first, second)

    return _reseat(event, actor, number, reason, seen, swapped)


def seat_corrected_winner(
    event: Event, actor: Actor, number: int, team: int, reason: str = "", *, seen: str | None = None
) -> list[Message]:
    """Give a team the seat of the one that went through in its place, before their result was corrected."""

    def mended(snapshot: Snapshot, played: RoundInfo) -> Seating:
        wrong = next((one.seated for one in wrong_teams(snapshot) if one.due == team), None)
        if wrong is None or played is not snapshot.current:
            raise InvalidState(
                _(
                    "No team sits in round %(round)s in place of team %(team)s.",
                    pgettext("singles", "No player sits in round %(round)s in place of player %(team)s."),
                ),
                round=number,
                team=team,
            )
        return _swapped(played.seating, wrong, team)

    return _reseat(event, actor, number, reason, seen, mended)


def _swapped(seating: Seating, first: int, second: int) -> Seating:
    other = {first: second, second: first}
    return Seating(
        [[other.get(team, team) for team in table] for table in seating.tables],
        [other.get(team, team) for team in seating.byes],
    )


def fill_seat(
    event: Event, actor: Actor, number: int, team: int, leaver: int | None, reason: str = "", *, seen: str | None = None
) -> list[Message]:
    """Give a team with no table the seat of a leaver, or with none named open a table for it."""
    return _reseat(event, actor, number, reason, seen, partial(seating_with, team=team, leaver=leaver))


def _reseat(
    event: Event,
    actor: Actor,
    number: int,
    reason: str,
    seen: str | None,
    wanted: Callable[[Snapshot, RoundInfo], Seating],
) -> list[Message]:
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        played = snapshot.round(number, drafts=True)
        check_as_seen(played, seen)
        seating, stage = wanted(snapshot, played), snapshot.stage_of(played)
        # In a bracket, `slots_of` says who may make way: a team that went through by mistake.
        staying = () if stage.format.eliminates else played.teams.intersection(snapshot.active)
        check_seating(snapshot, stage, seating, staying, published=played.published)
        return _store_difference(change, snapshot, played, seating)


def _store_difference(change: Change, snapshot: Snapshot, played: RoundInfo, seating: Seating) -> list[Message]:
    stage = snapshot.stage_of(played)
    slots = {}
    if stage.format.eliminates:
        slots = slots_of(stage, seating, played.seating, played.slots, due_slots(snapshot, played))
    old, new = {frozenset(table.teams) for table in played.tables}, set(map(frozenset, seating.tables))
    if old == new and set(played.byes) == set(seating.byes):
        return []
    broken_up = [table for table in played.tables if frozenset(table.teams) not in new]
    seated = {team for table in seating.tables for team in table}
    # A leaver's forfeit goes with the leaver.
    vacated = [
        table
        for table in broken_up
        if is_vacated(snapshot, table) and all(snapshot.teams[team].active for team in seated.intersection(table.teams))
    ]
    if with_results := [table.number for table in broken_up if table.verdict and table not in vacated]:
        raise InvalidState(
            _(
                "Table %(tables)s has a result. Void it before moving its teams.",
                pgettext("singles", "Table %(tables)s has a result. Void it before moving its players."),
            ),
            tables=with_results,
        )
    if played.published:
        change.need_reason(
            _("Round %(round)s is published, so changing its seating needs a reason."), round=played.number
        )
        void_forfeits(change, played, vacated)

    ranking = played.ranking if played.published else pairing_order(snapshot)
    # Slips have been printed for a published round, on which a team that did not move keeps its line.
    whole = plan_by_hand(snapshot, stage, played.number, seating, ranking, as_given=played.published)
    added = Seating(
        [table for table in whole.seating.tables if frozenset(table) not in old],
        [team for team in seating.byes if team not in played.byes],
    )
    lost_byes = [team for team in played.byes if team not in seating.byes]
    line_ups = sent_line_ups(played) if snapshot.is_team_event else {}
    Table.objects.filter(pk__in=[table.id for table in broken_up]).delete()
    Seat.objects.filter(round_id=played.id, team__number__in=lost_byes).delete()
    kept = {table.number for table in played.tables if frozenset(table.teams) in new}
    after = store_plan(snapshot, stage, played.id, replace(whole, seating=added, slots=slots), taken=kept)
    _note_basis(snapshot, played, whole.ranking)
    if played.published:
        record_takeovers(snapshot, played, seating)
        mark_finals(snapshot, played, slots)
    change.log(
        Action.RESEAT_ROUND,
        round=played.number,
        before=logged_seating(broken_up, lost_byes),
        after=after,
        renews=Stamp.PLAY if played.published else Stamp.DRAFT,
        renews_round=played.number if played.published else None,
    )
    revoke_head_starts(change, snapshot, broken_up)
    carry_line_ups(change, snapshot, played, line_ups, added.tables)
    warnings = [reason.message() for team in added.teams for reason in whole.reasons.get(team, ()) if reason.warns]
    if len(added.byes) >= snapshot.game.sides:
        warnings.append(
            Message(
                _(
                    "Teams %(teams)s each have a bye, though they could fill a table.",
                    pgettext("singles", "Players %(teams)s each have a bye, though they could fill a table."),
                ),
                teams=added.byes,
            )
        )
    return warnings


def _note_basis(snapshot: Snapshot, played: RoundInfo, ranking: Sequence[int]) -> None:
    """A published round keeps the order it was paired on. A draft is mended for a change in who plays, and no other."""
    row = Round.objects.filter(pk=played.id)
    if played.published:
        row.update(ranking=list(dict.fromkeys([*played.ranking, *ranking])))
    elif played.basis == basis_of(snapshot, played.ranking):
        row.update(ranking=list(ranking), basis=basis_of(snapshot, ranking))
