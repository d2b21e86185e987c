"""What groups, stages, rounds and a knock-out's tables are called."""

from scoring.formats import Format
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.state.brackets import brackets_of
from tournament.state.records import RoundInfo, StageInfo, TableInfo
from tournament.state.snapshot import Snapshot

THIRD_PLACE = Message(_("Third-place match"))

_LAST_ROUNDS = (_("The final"), _("Semi-final"), _("Quarter-final"))


def group_name(group: str) -> Message:
    """A roster may call a group “A” or “甲组”. Only the first needs the word added."""
    if not group:
        return Message(_("No group"))
    if "组" in group or "組" in group or "group" in group.casefold():
        return Message("%(group)s", group=group)
    return Message(_("Group %(group)s"), group=group)


def stage_name(stage: StageInfo) -> Message:
    return Message(_("Stage %(stage)s: %(format)s"), stage=stage.number, format=stage.format.label)


def knockout_name(rounds_to_follow: int) -> Message:
    if rounds_to_follow < len(_LAST_ROUNDS):
        return Message(_LAST_ROUNDS[rounds_to_follow])
    return Message(_("1/%(tables)s final"), tables=2**rounds_to_follow)


def round_name(snapshot: Snapshot, number: int) -> Message:
    """“Round 3”, or in a knock-out “Semi-final”. The round may be one that is still to be paired."""
    stage = snapshot.stages[snapshot.rounds[number - 1].stage - 1] if number <= len(snapshot.rounds) else snapshot.stage
    if stage.format is Format.KNOCKOUT and number <= (last := snapshot.last_round_of(stage)):
        return knockout_name(last - number)
    return Message(_("Round %(round)s"), round=number)


def round_title(snapshot: Snapshot, number: int) -> Message:
    """Always with the number, which slips and the records desk go by: “Round 3”, or “Round 5 · Semi-final”."""
    name = round_name(snapshot, number)
    return name if "round" in name.values else Message(_("Round %(round)s · %(name)s"), round=number, name=name)


def table_name(snapshot: Snapshot, table: TableInfo) -> Message | None:
    """What a table of a knock-out plays for, such as the final or third place. Other tables have only a number."""
    played = snapshot.round(table.round, drafts=True)
    if snapshot.stages[played.stage - 1].format is not Format.KNOCKOUT:
        return None
    names = snapshot.cache_ignoring_results.get(
        ("table names", played.fingerprint), lambda: _names_by_team(snapshot, played)
    )
    return names.get(table.teams[0])


def group_of(snapshot: Snapshot, played: RoundInfo, team: int) -> str:
    """The group that a team plays a round in. Only the first stage has any."""
    return snapshot.teams[team].group if played.stage == 1 else ""


def _names_by_team(snapshot: Snapshot, played: RoundInfo) -> dict[int, Message]:
    stage = snapshot.stages[played.stage - 1]
    earlier = [other for other in snapshot.rounds_of(stage) if other.number < played.number]
    depth, names = len(earlier), {}
    for bracket in brackets_of(snapshot, stage, [*earlier, played]).values():
        if (to_follow := len(bracket.columns) - depth - 1) >= 0:
            for position, match in enumerate(bracket.columns[depth]):
                name = THIRD_PLACE if position and not to_follow else knockout_name(to_follow)
                names.update(dict.fromkeys(match.teams, name))
    return names
