"""What groups, stages, rounds and a knock-out's tables are called."""

from dataclasses import replace

from scoring.formats.bracket import Bracket
from scoring.formats.names import FINAL
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from tournament.state.judging import Judge
from tournament.state.records import RoundInfo, StageInfo, TableInfo
from tournament.state.snapshot import Snapshot


def group_name(group: str) -> Message:
    """Name a group, adding the word “group” where it lacks one: to “A”, but not to “甲组”."""
    if not group:
        return Message(_("No group"))
    if "组" in group or "組" in group or "group" in group.casefold():
        return Message("%(group)s", group=group)
    return Message(_("Group %(group)s"), group=group)


def stage_name(stage: StageInfo) -> Message:
    return Message(_("Stage %(stage)s: %(format)s"), stage=stage.number, format=stage.format.label)


def round_name(snapshot: Snapshot, number: int) -> Message:
    """“Round 3”, or in a knock-out “Semi-final”. The round may be one that is still to be paired."""
    stage = snapshot.stages[snapshot.rounds[number - 1].stage - 1] if number <= len(snapshot.rounds) else snapshot.stage
    if stage.format.eliminates:
        longest = max(_brackets(snapshot, stage).values(), key=lambda bracket: len(bracket.rounds))
        if (depth := _depth(snapshot, stage, number)) < len(longest.rounds):
            return longest.rounds[depth][0].name
    return Message(_("Round %(round)s"), round=number)


def round_title(snapshot: Snapshot, number: int) -> Message:
    """Always with the number, which slips and the records desk go by: “Round 3”, or “Round 5 · Semi-final”."""
    name = round_name(snapshot, number)
    return name if "round" in name.values else Message(_("Round %(round)s · %(name)s"), round=number, name=name)


def table_name(snapshot: Snapshot, table: TableInfo) -> Message | None:
    """What a table of a knock-out plays for, such as the final or third place. Other tables have only a number."""
    played = snapshot.round(table.round, drafts=True)
    return match_name(snapshot, played, table.teams[0], played.slots.get(table.teams[0]))


def match_name(snapshot: Snapshot, played: RoundInfo, team: int, slot: int | None) -> Message | None:
    """Name the match at a slot of a team's bracket."""
    stage = snapshot.stage_of(played)
    if slot is None or not stage.format.eliminates:
        return None
    rounds = _brackets(snapshot, stage)[stage.group_of[team]].rounds
    depth = _depth(snapshot, stage, played.number)
    # A draft that has gone stale may have tables that the bracket no longer has.
    return rounds[depth][slot].name if depth < len(rounds) and slot < len(rounds[depth]) else None


def series_name(snapshot: Snapshot, table: TableInfo) -> Message | None:
    played = snapshot.round(table.round, drafts=True)
    if not played.published and table_name(snapshot, table) == FINAL:
        table = replace(table, is_final=True)  # Only publishing marks it.
    games = Judge(snapshot.game, played.rules).best_of(table)
    return Message(_("Best of %(games)s"), games=games) if games > 1 else None


def group_of(snapshot: Snapshot, played: RoundInfo, team: int) -> str:
    """Return the group that a team plays a round in."""
    return snapshot.stage_of(played).group_of.get(team, "")


def _depth(snapshot: Snapshot, stage: StageInfo, number: int) -> int:
    """Count the stage's rounds before the one of this number, including those still to be paired."""
    return number - 1 - sum(played.stage < stage.number for played in snapshot.rounds)


def _brackets(snapshot: Snapshot, stage: StageInfo) -> dict[str, Bracket]:
    """Return the stage's brackets, good only for their matches' names, which no result changes."""
    return snapshot.cache_ignoring_results.get(("named brackets", stage.number), lambda: snapshot.brackets_of(stage))
