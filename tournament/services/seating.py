"""Changing who sits where, in a draft or in a round as it was really played."""

from collections.abc import Callable
from dataclasses import replace

from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from tournament.models import Event, Round, Seat, Table
from tournament.queries.facts import RoundInfo
from tournament.queries.log import Action
from tournament.queries.pairings import Seating, pairing_order, plan_by_hand
from tournament.queries.snapshot import Snapshot
from tournament.refusals import WrongMoment
from tournament.services.changes import Actor, Change, changing
from tournament.services.placing import check_seating, logged_seating, store_plan
from tournament.services.rounds import check_as_seen


def reseat_round(
    event: Event, actor: Actor, number: int, seating: Seating, reason: str = "", *, seen: str | None = None
) -> list[Message]:
    """`seating` is the whole round as it should be. Like the others here, it returns warnings of rematches."""
    return _reseat(event, actor, number, reason, seen, lambda _played: seating)


def reseat_tables(
    event: Event, actor: Actor, number: int, changed: Seating, reason: str = "", *, seen: str | None = None
) -> list[Message]:
    """`changed` holds only the tables and byes that differ. Those that it takes no team from stay as they are."""

    def whole(played: RoundInfo) -> Seating:
        moved = set(changed.teams)
        return Seating(
            [*(table.teams for table in played.tables if moved.isdisjoint(table.teams)), *changed.tables],
            [*(team for team in played.byes if team not in moved), *changed.byes],
        )

    return _reseat(event, actor, number, reason, seen, whole)


def swap_teams(
    event: Event, actor: Actor, number: int, first: int, second: int, reason: str = "", *, seen: str | None = None
) -> list[Message]:
    def swapped(played: RoundInfo) -> Seating:
        if strangers := [team for team in (first, second) if team not in played.teams]:
            raise BadInput(_("Team %(teams)s is not in round %(round)s."), teams=strangers, round=number)
        if played.table_of.get(first) is played.table_of.get(second):
            raise BadInput(_("Choose two teams from different tables."))
        other = {first: second, second: first}
        return Seating(
            [[other.get(team, team) for team in table.teams] for table in played.tables],
            [other.get(team, team) for team in played.byes],
        )

    return _reseat(event, actor, number, reason, seen, swapped)


def seat_latecomer(
    event: Event, actor: Actor, number: int, team: int, reason: str = "", *, seen: str | None = None
) -> list[Message]:
    """Open a new table for a team that the round lacks, against whoever had the bye."""

    def joined(played: RoundInfo) -> Seating:
        if not played.byes:
            raise WrongMoment(_("Nobody has a bye in round %(round)s, so there is no opponent free."), round=number)
        return Seating([*Seating.of(played).tables, [*played.byes, team]])

    return _reseat(event, actor, number, reason, seen, joined)


def _reseat(
    event: Event, actor: Actor, number: int, reason: str, seen: str | None, wanted: Callable[[RoundInfo], Seating]
) -> list[Message]:
    with changing(event, actor, reason) as (change, snapshot):
        played = snapshot.round(number, drafts=True)
        check_as_seen(played, seen)
        seating = wanted(played)
        check_seating(snapshot, seating, played.teams.intersection(snapshot.active), published=played.published)
        return _store_difference(change, snapshot, played, seating)


def _store_difference(change: Change, snapshot: Snapshot, played: RoundInfo, seating: Seating) -> list[Message]:
    old, new = {frozenset(table.teams) for table in played.tables}, set(map(frozenset, seating.tables))
    if old == new and set(played.byes) == set(seating.byes):
        return []
    broken_up = [table for table in played.tables if frozenset(table.teams) not in new]
    if with_results := [table.number for table in broken_up if table.verdict]:
        raise WrongMoment(_("Table %(tables)s has a result. Void it before moving its teams."), tables=with_results)
    if played.published:
        change.need_reason(
            _("Round %(round)s is published, so changing its seating needs a reason."), round=played.number
        )

    ranking = played.ranking if played.published else pairing_order(snapshot)
    whole = plan_by_hand(snapshot, played.number, seating, ranking)
    added = Seating(
        [table for table in whole.seating.tables if frozenset(table) not in old],
        [team for team in seating.byes if team not in played.byes],
    )
    lost_byes = [team for team in played.byes if team not in seating.byes]
    Table.objects.filter(pk__in=[table.id for table in broken_up]).delete()
    Seat.objects.filter(round_id=played.id, team__number__in=lost_byes).delete()
    kept = {table.number for table in played.tables if frozenset(table.teams) in new}
    after = store_plan(snapshot, played.id, replace(whole, seating=added), taken=kept)
    Round.objects.filter(pk=played.id).update(ranking=list(whole.ranking))
    change.log(Action.RESEAT_ROUND, round=played.number, before=logged_seating(broken_up, lost_byes), after=after)
    return [reason.message() for team in added.teams for reason in whole.reasons.get(team, ()) if reason.warns]
