"""Putting teams into groups, by hand or by lot."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from scoring.groups import MAX_GROUPS, deal_into_groups
from scoring.messages import BadInput, pgettext
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.core.text import clean_line
from tournament.models import Event, StageEntry
from tournament.pairing.services.seat_storage import check_placed_once
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction_with_snapshot
from tournament.state.snapshot import Snapshot


def set_groups(event: Event, actor: Actor, groups: Mapping[int, str], reason: str = "") -> None:
    """Teams that are not named stay where they are. An empty name takes a team out of its group."""
    cleaned = {team: clean_line(group, _("Group"), "groups") for team, group in groups.items()}
    _regroup(event, actor, reason, lambda _snapshot: cleaned)


def fill_groups(event: Event, actor: Actor, members: Mapping[str, Sequence[int]], reason: str = "") -> None:
    """Put teams into groups, given the teams of each group."""

    def named(snapshot: Snapshot) -> dict[int, str]:
        check_placed_once(snapshot, [team for teams in members.values() for team in teams], (), field="groups")
        return {team: clean_line(group, _("Group"), "groups") for group, teams in members.items() for team in teams}

    _regroup(event, actor, reason, named)


def draw_groups(event: Event, actor: Actor, count: int, reason: str = "", *, spread_units: bool = False) -> None:
    """Deal the teams that are playing into groups A, B, C… in the order drawn. One group means none."""

    def dealt(snapshot: Snapshot) -> dict[int, str]:
        most = min(MAX_GROUPS, max(1, len(snapshot.active) // snapshot.game.sides))
        if not 1 <= count <= most:
            raise BadInput(
                _(
                    "These teams can make 1 to %(most)s groups.",
                    pgettext("singles", "These players can make 1 to %(most)s groups."),
                ),
                most=most,
                field="count",
            )
        if count > 1 and not snapshot.event.drawn_at:
            raise InvalidState(_("Make the draw first: groups are dealt in the order drawn."))
        by_lot = sorted(snapshot.active, key=lambda team: snapshot.teams[team].lot or 0)
        units = {team: snapshot.teams[team].unit for team in by_lot} if spread_units else {}
        return dict.fromkeys(snapshot.teams, "") | (deal_into_groups(by_lot, count, units) if count > 1 else {})

    _regroup(event, actor, reason, dealt)


def check_can_move(snapshot: Snapshot, team: int) -> None:
    if any(team in played.teams for played in snapshot.rounds):
        raise InvalidState(
            _(
                "Team %(team)s has played, so it cannot change group.",
                pgettext("singles", "Player %(team)s has played, and so cannot change group."),
            ),
            team=team,
            field="group",
        )


def _regroup(event: Event, actor: Actor, reason: str, wanted: Callable[[Snapshot], Mapping[int, str]]) -> None:
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        before: defaultdict[str, list[int]] = defaultdict(list)
        after: defaultdict[str, list[int]] = defaultdict(list)
        for number, group in wanted(snapshot).items():
            if group != (old := snapshot.team(number).group):
                check_can_move(snapshot, number)
                before[old].append(number)
                after[group].append(number)
        for group, numbers in after.items():
            StageEntry.objects.filter(stage=snapshot.stages[0].id, team__number__in=numbers).update(group=group)
        if after:
            change.log(Action.SET_GROUPS, before={"groups": before}, after={"groups": after})
