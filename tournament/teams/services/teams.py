"""Entering, editing, withdrawing and reinstating teams."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from django.db.models import Max

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput, Message, excerpt, pgettext
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.core.text import clean_line
from tournament.models import Event, Player, StageEntry, Status, Team, Unit
from tournament.pairing.queries.status_notes import cost_of_withdrawing, notes_on_leaving, notes_on_returning
from tournament.pairing.services.groups import check_can_move
from tournament.rulings.queries import status_before_disqualification
from tournament.rulings.services import strike_from_rulings
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction_with_snapshot
from tournament.state.players import former_players
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.services.entries import (
    Person,
    TeamEntry,
    cleaned_entries,
    limit_warnings,
    players_key,
    warnings_about,
)
from tournament.teams.services.players import rewrite_players

_STATUS_ACTIONS = {
    Status.ACTIVE: Action.REINSTATE_TEAM,
    Status.WITHDRAWN: Action.WITHDRAW_TEAM,
    Status.DISQUALIFIED: Action.DISQUALIFY_TEAM,
}

Revision: TypeAlias = Callable[[TeamEntry], TeamEntry]
"""An edit of an entry. It is applied under the lock, so that it cannot undo another that was saved a moment before."""


@dataclass(frozen=True)
class EnteredTeams:
    numbers: Sequence[int]
    warnings: Sequence[tuple[int, Message]]
    """Each with the number of the team it concerns."""


def enter_teams(
    event: Event, actor: Actor, entries: Sequence[TeamEntry], reason: str = "", *, last_seen: int | None = None
) -> EnteredTeams:
    """Enter teams. `last_seen` is the highest team number when the form was shown, so one sent twice is refused."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        entries = cleaned_entries(entries, snapshot.team_size, snapshot.rules.most_reserves)
        if last_seen is not None:
            _refuse_repeats(entries, [team for team in snapshot.teams.values() if team.number > last_seen])
        return add_with_warnings(change, snapshot, entries)


def add_with_warnings(change: Change, snapshot: Snapshot, entries: Sequence[TeamEntry]) -> EnteredTeams:
    numbers = add_entries(change, snapshot, entries)
    warnings = [(numbers[index], warning) for index, warning in warnings_about(entries, snapshot)]
    if len(snapshot.stages) > 1 or (snapshot.rounds and snapshot.stage.format.scheduled):
        text = _(
            "This stage's teams are fixed. A late entry plays only if a round robin has a spare or vacated seat.",
            pgettext("singles", "This stage's players are fixed, so a late entry is not paired in it."),
        )
        warnings.append((numbers[0], Message(text)))
    return EnteredTeams(numbers, warnings)


def add_entries(
    change: Change, snapshot: Snapshot, entries: Sequence[TeamEntry], numbers: Sequence[int] = ()
) -> list[int]:
    """Store cleaned entries, under these free numbers or else the next ones. After the draw they take the next lots."""
    if len(snapshot.teams) + len(entries) > MAX_TEAMS:
        raise BadInput(
            _(
                "An event can hold at most %(limit)s teams.",
                pgettext("singles", "An event can hold at most %(limit)s players."),
            ),
            limit=MAX_TEAMS,
        )
    first_number, first_lot = max(snapshot.teams, default=0) + 1, _next_lot(change.event)
    units = _units(change.event, (entry.unit for entry in entries))
    teams = Team.objects.bulk_create(
        Team(
            event=change.event,
            number=numbers[index] if numbers else first_number + index,
            lot=first_lot and first_lot + index,
            name=entry.name,
            unit=units.get(entry.unit),
            leader=entry.leader,
            leader_phone=entry.leader_phone,
        )
        for index, entry in enumerate(entries)
    )
    StageEntry.objects.bulk_create(
        StageEntry(stage_id=snapshot.stages[0].id, team=team, group=entry.group)
        for team, entry in zip(teams, entries, strict=True)
    )
    _store_players(zip((team.pk for team in teams), entries, strict=True))
    for team, entry in zip(teams, entries, strict=True):
        change.log(Action.ENTER_TEAM, team=team.number, after=_logged(entry))
    return [team.number for team in teams]


def entry_of(team: TeamInfo) -> TeamEntry:
    """A team with its phone numbers, which only organizers may see."""
    players = tuple(
        Person(*player) for player in Player.objects.current().filter(team_id=team.id).values_list("name", "phone")
    )
    phone = Team.objects.values_list("leader_phone", flat=True).get(pk=team.id) if team.leader else ""
    return TeamEntry(players, team.unit, team.name, team.group, team.leader, phone)


def edit_team(
    event: Event,
    actor: Actor,
    number: int,
    reason: str = "",
    *,
    status: Status | None = None,
    revise: Revision | None = None,
    **details: Any,
) -> list[Message]:
    """Change a team's status, its `fixed_table`, its `former_players` or its entry, and return warnings."""
    with event_transaction_with_snapshot(event, actor, reason, even_if_finished=True) as (change, snapshot):
        team = snapshot.team(number)
        set_fixed_table(change, snapshot, team, details.get("fixed_table", team.fixed_table))
        _correct_former_players(change, team, details.get("former_players", team.former_players))
        old = entry_of(team)
        new = (revise(old) if revise else old).cleaned(snapshot.team_size, snapshot.rules.most_reserves)
        warnings = rewrite_team(change, snapshot, team, old, new) if new != old else []
        if status is Status.WITHDRAWN:
            warnings += cost_of_withdrawing(snapshot, number)
        return warnings + (set_status(change, snapshot, [number], status) if status else [])


def rewrite_team(change: Change, snapshot: Snapshot, team: TeamInfo, old: TeamEntry, new: TeamEntry) -> list[Message]:
    warnings = [warning for _index, warning in warnings_about([new], snapshot, instead_of=team)]
    if (new.unit, new.group) != (old.unit, old.group):
        change.need_unfinished()
    if new.group != old.group:
        check_can_move(snapshot, team.number)
    warnings += rewrite_players(change, snapshot, team, new.players)
    unit = _units(change.event, [new.unit]).get(new.unit)
    Team.objects.filter(pk=team.id).update(name=new.name, unit=unit, leader=new.leader, leader_phone=new.leader_phone)
    StageEntry.objects.filter(stage=snapshot.stages[0].id, team=team.id).update(group=new.group)
    change.log(Action.EDIT_TEAM, team=team.number, before=_logged(old), after=_logged(new))
    return warnings


def set_status(change: Change, snapshot: Snapshot, numbers: Collection[int], status: Status) -> list[Message]:
    """Change the teams' status, and return warnings."""
    warnings = []
    for team in map(snapshot.team, dict.fromkeys(numbers)):
        if team.status is status:
            continue
        change.need_unfinished()
        lot = team.lot or (_next_lot(change.event) if status is Status.ACTIVE else None)
        Team.objects.filter(pk=team.id).update(status=status, lot=lot)
        lifted = (team.status, status) == (Status.DISQUALIFIED, Status.WITHDRAWN)  # It does not withdraw a second time.
        action = Action.REVOKE_DISQUALIFICATION if lifted else _STATUS_ACTIONS[status]
        change.log(action, team=team.number, before={"status": team.status}, after={"status": status})
        warnings += (notes_on_returning if status is Status.ACTIVE else notes_on_leaving)(snapshot, team.number)
    if status is Status.ACTIVE:
        returning = [team for team in map(snapshot.team, dict.fromkeys(numbers)) if not team.active]
        warnings += [warning for _index, warning in limit_warnings([team.unit for team in returning], snapshot)]
    return warnings


def revoke_disqualification(event: Event, actor: Actor, number: int, reason: str = "") -> list[Message]:
    """Give a team back the status that it had, and return warnings."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        return set_status(change, snapshot, [number], status_before_disqualification(snapshot, number))


def set_fixed_table(change: Change, snapshot: Snapshot, team: TeamInfo, table: int | None) -> None:
    """Seat a team that cannot move at one table in every round paired from now on. None lets it move again."""
    if table == team.fixed_table:
        return
    if table is not None and not 1 <= table <= MAX_TEAMS:
        raise BadInput(_("“%(given)s” is not a table number."), given=excerpt(table), field="fixed_table")
    if holder := next((other for other in snapshot.teams.values() if table and other.fixed_table == table), None):
        raise BadInput(
            _(
                "Table %(table)s is already kept for team %(team)s.",
                pgettext("singles", "Table %(table)s is already kept for player %(team)s."),
            ),
            table=table,
            team=holder.number,
            field="fixed_table",
        )
    Team.objects.filter(pk=team.id).update(fixed_table=table)
    change.log(
        Action.EDIT_TEAM, team=team.number, before={"fixed_table": team.fixed_table}, after={"fixed_table": table}
    )


def remove_teams(event: Event, actor: Actor, numbers: Collection[int] | None, reason: str = "") -> None:
    """Delete these teams, or with None all. The rest keep their lots, and the draw goes with the last."""
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        if snapshot.rounds or snapshot.draft:
            raise InvalidState(
                _(
                    "Round 1 is paired, so a team can be withdrawn but not removed. Take the round back first.",
                    pgettext(
                        "singles",
                        "Round 1 is paired, so a player can be withdrawn but not removed. Take the round back first.",
                    ),
                )
            )
        delete_teams(change, snapshot, snapshot.teams if numbers is None else numbers)


def delete_teams(change: Change, snapshot: Snapshot, numbers: Collection[int]) -> None:
    """Delete teams of an event in which no round is paired."""
    event = change.event
    teams = list(map(snapshot.team, dict.fromkeys(numbers)))
    for team in teams:
        change.log(Action.REMOVE_TEAM, team=team.number, before=_logged(TeamEntry.of(team)))
    gone = {team.number for team in teams}
    strike_from_rulings(change, snapshot, gone)
    Team.objects.filter(pk__in=[team.id for team in teams]).delete()
    # Entries from phones outlive a round that is taken back, and name teams by numbers that may now be used again.
    reports = event.reports.values_list("pk", "teams")
    event.reports.filter(pk__in=[pk for pk, seated in reports if not gone.isdisjoint(seated)]).delete()
    # A late entry takes the next lot, which must not pass for a seed's.
    last_lot = (_next_lot(event) or 1) - 1
    change.update_event(seeded_lots=min(event.seeded_lots, last_lot))
    if event.drawn_at and not last_lot:
        change.log(Action.UNDO_DRAW, before={"seed": event.seed})
        change.update_event(drawn_at=None, seed="")


def _refuse_repeats(entries: Sequence[TeamEntry], newest: Iterable[TeamInfo]) -> None:
    entered_players = {players_key(entry.names) for entry in entries}
    for team in newest:
        if players_key(team.players) in entered_players:
            raise InvalidState(
                _(
                    "%(names)s were just entered, as team %(team)s.",
                    pgettext("singles", "%(names)s was just entered, as player %(team)s."),
                ),
                names=team.label,
                team=team.number,
            )


def _next_lot(event: Event) -> int | None:
    return (event.teams.aggregate(last=Max("lot"))["last"] or 0) + 1 if event.drawn_at else None


def _units(event: Event, names: Iterable[str]) -> dict[str, Unit]:
    units = {unit.name: unit for unit in event.units.all()}
    new = [Unit(event=event, name=name) for name in dict.fromkeys(names) if name and name not in units]
    return units | {unit.name: unit for unit in Unit.objects.bulk_create(new)}


def _store_players(teams: Iterable[tuple[int, TeamEntry]]) -> None:
    Player.objects.bulk_create(
        Player(team_id=team_id, position=position, name=player.name, phone=player.phone)
        for team_id, entry in teams
        for position, player in enumerate(entry.players)
    )


def _correct_former_players(change: Change, team: TeamInfo, given: Sequence[str]) -> None:
    names = tuple(clean_line(name, _("A player's name"), "former_players", required=True) for name in given)
    if names == team.former_players:
        return
    if len(names) != len(team.former_players):
        raise BadInput(
            _("Give %(count)s names, one for each player who was replaced."),
            count=len(team.former_players),
            field="former_players",
        )
    change.need_reason(_("Play has begun, so correcting a name needs a reason."))
    for row, name in zip(former_players(change.event, [team.number]), names, strict=True):
        Player.objects.filter(pk=row.pk).update(name=name)
    change.log(Action.EDIT_TEAM, team=team.number, before={"players": team.former_players}, after={"players": names})


def _logged(entry: TeamEntry) -> dict[str, object]:
    """Return an entry for the log, without phone numbers, so that erasing the teams' numbers leaves none behind."""
    leader = {"leader": entry.leader} if entry.leader else {}
    return {"players": entry.names, "unit": entry.unit, "team_name": entry.name, "group": entry.group, **leader}
