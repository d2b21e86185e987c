"""The chief referee's rulings, each with a reason and each reversible."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils import timezone

from scoring.fields import Whole, check_known
from scoring.games import GAMES
from scoring.messages import BadInput, excerpt, pgettext
from scoring.messages import gettext_noop as _
from scoring.points import MOST_POINTS, from_thousandths, to_thousandths
from scoring.standings import POINTS
from tournament.core.refusals import InvalidState
from tournament.models import Event, OrderedTeam, Ruling, RulingKind
from tournament.pairing.services.seat_storage import check_placed_once
from tournament.standings.queries.ruling_text import standing_ruling
from tournament.standings.queries.stage_ranking import ranking_of
from tournament.standings.queries.standings import passed_over
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, check_unfinished, event_transaction_with_snapshot
from tournament.state.loading import load_rulings
from tournament.state.records import RulingInfo, TableInfo
from tournament.state.snapshot import Snapshot

MAX_RULINGS = 10_000  # Those in force are read afresh after every change.


@dataclass(frozen=True)
class Decision:
    kind: RulingKind
    teams: Sequence[int]
    """One, or for an order several, best first."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """For a penalty, `points` and the game's own figure, negative to deduct. For a head start, `mark`, and
    in a team event `table` if it is not for the whole match."""


def plan_ruling(snapshot: Snapshot, decision: Decision, last_seen: int | None = None) -> RulingInfo:
    """The ruling as it would be stored, or its refusal. Saves nothing.

    `last_seen` is the newest ruling's id when the form was shown, and stops a form sent twice.
    """
    check_unfinished(snapshot.event)
    if len(snapshot.rulings) >= MAX_RULINGS:
        raise BadInput(_("An event can have at most %(limit)s rulings in force."), limit=MAX_RULINGS)
    kind, teams = decision.kind, tuple(decision.teams)
    check_placed_once(snapshot, teams, (), field="teams")
    if kind is RulingKind.ORDER:
        _check_level(snapshot, teams)
        _check_order_is_whole(snapshot, teams)
    elif len(teams) != 1:
        raise BadInput(_("Name exactly one team.", pgettext("singles", "Name exactly one player.")), field="teams")
    if kind in (RulingKind.NO_PRIZE, RulingKind.NO_PLACE) and teams[0] in passed_over(snapshot, kind):
        raise InvalidState(
            _("Team %(team)s is passed over already.", pgettext("singles", "Player %(team)s is passed over already.")),
            team=teams[0],
        )
    values: Mapping[str, Any] = {}
    if kind is RulingKind.PENALTY:
        values = _amounts(snapshot, teams[0], decision.values)
    elif kind is RulingKind.HEAD_START:
        values = _head_start(snapshot, teams[0], decision.values)
    else:
        check_known(decision.values, [])
    ruling = RulingInfo(0, kind, teams, values, snapshot.stage.number, len(snapshot.rounds))
    newer = (one for one in snapshot.rulings if last_seen is not None and one.id > last_seen)
    if any(_logged(one) == _logged(ruling) for one in newer):
        raise InvalidState(_("That ruling has just been made."))
    return ruling


def make_ruling(event: Event, actor: Actor, decision: Decision, reason: str, *, last_seen: int | None = None) -> int:
    """Store a ruling and return its id."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        ruling = plan_ruling(snapshot, decision, last_seen)
        change.need_reason(_("A ruling needs a reason."))
        first, *others = (snapshot.teams[team].id for team in ruling.teams)
        stored = Ruling.objects.create(
            event=event,
            kind=ruling.kind,
            team_id=first,
            values=ruling.values,
            stage_id=snapshot.stage.id,
            round_id=snapshot.current.id if snapshot.current else None,
            reason=change.reason,
        )
        _store_order(stored.pk, others)
        change.log(Action.MAKE_RULING, teams=ruling.teams, after=_logged(ruling))
        return stored.pk


def revoke_ruling(
    event: Event, actor: Actor, ruling_id: int, reason: str = "", *, kind: RulingKind | None = None
) -> None:
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        _revoke(change, [standing_ruling(snapshot, ruling_id, kind)])


def revoke_head_starts(change: Change, snapshot: Snapshot, tables: Iterable[TableInfo]) -> None:
    """Revoke the head starts at tables that are broken up, as each made up for one late opponent."""
    seats = {(table.round, team) for table in tables for team in table.teams}
    head_starts = (ruling for ruling in snapshot.rulings if ruling.kind is RulingKind.HEAD_START)
    _revoke(change, (ruling for ruling in head_starts if (ruling.round, ruling.teams[0]) in seats))


def strike_from_rulings(change: Change, snapshot: Snapshot, removed: Collection[int]) -> None:
    """Take teams that are about to be deleted out of the rulings. An order goes on holding for the others."""
    in_force = {ruling.id for ruling in snapshot.rulings}
    for ruling in load_rulings(change.event.rulings.all()).values():
        rest = replace(ruling, teams=tuple(team for team in ruling.teams if team not in removed))
        if rest == ruling:
            continue
        if ruling.id in in_force:
            change.log(Action.REVOKE_RULING, teams=ruling.teams, before=_logged(ruling))
        if len(rest.teams) < 2:
            Ruling.objects.filter(pk=ruling.id).delete()
            continue
        first, *others = (snapshot.teams[team].id for team in rest.teams)
        Ruling.objects.filter(pk=ruling.id).update(team=first)
        OrderedTeam.objects.filter(ruling=ruling.id).delete()
        _store_order(ruling.id, others)
        if ruling.id in in_force:
            change.log(Action.MAKE_RULING, teams=rest.teams, after=_logged(rest))


def _store_order(ruling_id: int, team_ids: Iterable[int]) -> None:
    OrderedTeam.objects.bulk_create(
        OrderedTeam(ruling_id=ruling_id, team_id=team, position=place) for place, team in enumerate(team_ids, start=1)
    )


def _revoke(change: Change, rulings: Iterable[RulingInfo]) -> None:
    for ruling in rulings:
        Ruling.objects.filter(pk=ruling.id).update(revoked_at=timezone.now())
        change.log(Action.REVOKE_RULING, teams=ruling.teams, before=_logged(ruling))


def _check_level(snapshot: Snapshot, teams: Sequence[int]) -> None:
    ranking = ranking_of(snapshot, snapshot.stage, len(snapshot.rounds))
    levels = {row.team: ranking.level(row) for row in ranking.rows}
    level = levels.get(teams[0]) if teams else None
    all_level = level and not snapshot.stage.mixes_groups(teams) and all(levels.get(team) == level for team in teams)
    if snapshot.stage.format.eliminates and not all_level:
        raise InvalidState(
            _(
                "In a knock-out the bracket decides the order, except among teams that went out together.",
                pgettext(
                    "singles",
                    "In a knock-out the bracket decides the order, except among players who went out together.",
                ),
            )
        )
    if len(teams) < 2:
        raise BadInput(
            _("Name at least two teams, best first.", pgettext("singles", "Name at least two players, best first.")),
            field="teams",
        )
    if not all_level:
        raise BadInput(
            _(
                "Only teams of one group and stage that are level on “%(measure)s” can be put in order.",
                pgettext(
                    "singles", "Only players of one group and stage who are level on “%(measure)s” can be put in order."
                ),
            ),
            measure=snapshot.game.ranks_by(snapshot.stage.rules).label,
            field="teams",
        )
    # The teams of an order trade the places they hold, which could silently reverse an earlier order.
    for earlier in ranking.orders:
        ordered = [team for team in earlier.teams if levels.get(team) == level]
        if len(ordered) > 1 and 0 < len(set(ordered).intersection(teams)) < len(ordered):
            raise BadInput(
                _(
                    "An earlier ruling orders teams %(teams)s. Name all of them in this one, or revoke that one first.",
                    pgettext(
                        "singles",
                        "An earlier ruling orders players %(teams)s. Name all of them in this one, or revoke that one "
                        "first.",
                    ),
                ),
                teams=ordered,
                field="teams",
            )


def _check_order_is_whole(snapshot: Snapshot, teams: Sequence[int]) -> None:
    """Refuse an order in which a team would jump past one that it does not name."""
    rows = ranking_of(snapshot, snapshot.stage, len(snapshot.rounds)).groups[snapshot.stage.group_of[teams[0]]]
    ranks = [row.rank for row in rows if row.team in teams]
    if len(spanned := [row.team for row in rows if min(ranks) <= row.rank <= max(ranks)]) > len(teams):
        raise BadInput(
            _("That would move others too. Give the order of all of these: %(teams)s."),
            teams=" ".join(map(str, spanned)),
            field="teams",
        )


def _amounts(snapshot: Snapshot, team: int, given: Mapping[str, Any]) -> dict[str, float]:
    if team not in snapshot.stage.group_of:
        raise InvalidState(
            _(
                "Team %(team)s went out in an earlier stage, whose ranking is fixed.",
                pgettext("singles", "Player %(team)s went out in an earlier stage, whose ranking is fixed."),
            ),
            team=team,
        )
    figure = snapshot.game.figure.key if snapshot.game.figure else POINTS
    if unknown := [excerpt(key) for key, amount in given.items() if amount and key not in (POINTS, figure)]:
        raise BadInput(_("A penalty in this game cannot change “%(keys)s”."), keys=unknown)
    check_known(given, dict.fromkeys([POINTS, *(game.figure.key for game in GAMES.values() if game.figure)]))
    amounts = {
        key: from_thousandths(to_thousandths(amount))
        if key == POINTS
        else Whole(-MOST_POINTS, MOST_POINTS).read(amount)
        for key, amount in given.items()
        if amount
    }
    if not amounts:
        raise BadInput(_("Say how much the penalty adds or takes away."), field=POINTS)
    return amounts


def _head_start(snapshot: Snapshot, team: int, given: Mapping[str, Any]) -> dict[str, Any]:
    check_known(given, ["mark", "table"] if snapshot.is_team_event else ["mark"])
    if snapshot.game.head_start is None:
        raise BadInput(_("This game has no head starts."))
    table = snapshot.current.table_of.get(team) if snapshot.current else None
    if table is None or table.finished:
        raise InvalidState(_("Team %(team)s is not at a table that is still being played."), team=team)
    values: dict[str, Any] = {"mark": snapshot.game.head_start(given.get("mark"), snapshot.round(table.round).rules)}
    if (only := given.get("table")) is not None:
        still_out = [one.number for one in table.tables if not one.finished]
        if type(only) is not int or only not in still_out:
            raise BadInput(
                _("Name a table of the match that is still out: %(tables)s."), tables=still_out, field="table"
            )
        values["table"] = only
    return values


def _logged(ruling: RulingInfo) -> dict[str, Any]:
    return {"ruling": {"kind": ruling.kind.value, "teams": list(ruling.teams), "values": dict(ruling.values)}}
