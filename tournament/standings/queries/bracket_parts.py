"""A bracket cut into parts of a few rounds, each of which fits a phone, a slide or a sheet of paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, zip_longest

from scoring.formats.bracket import Bracket, Match, Seed
from scoring.messages import Message
from scoring.messages import gettext_noop as _
from scoring.verdicts import Earned
from tournament.state.records import RoundInfo, StageInfo, TeamInfo
from tournament.state.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Slot:
    team: TeamInfo | None
    vacant: bool = False
    """Nobody will fill it, as against nobody yet."""
    won: bool = False
    lost: bool = False
    earned: Earned | None = None


@dataclass(frozen=True, slots=True)
class Box:
    slots: Sequence[Slot]
    table: int | None


@dataclass(frozen=True)
class Column:
    name: Message
    boxes: Sequence[Box]


@dataclass(frozen=True)
class BracketPart:
    group: str
    title: Message | None
    """None if it is the whole bracket."""
    columns: Sequence[Column]
    placings: Sequence[Column]
    """The matches that do not lead to first place, such as the one for third."""

    @property
    def teams(self) -> list[int]:
        return [slot.team.number for box in self.columns[0].boxes for slot in box.slots if slot.team]


def bracket_parts(
    snapshot: Snapshot, stage: StageInfo, *, rounds: int = 3, after: int | None = None
) -> list[BracketPart]:
    """Group by group, earlier rounds first. Each part spans at most `rounds` rounds and has one winner."""

    def cut() -> list[BracketPart]:
        played = [one for one in snapshot.rounds_of(stage) if after is None or one.number <= after]
        brackets = snapshot.brackets_of(stage, played)
        return [part for group in brackets for part in _parts(snapshot, group, brackets[group], played, rounds)]

    return snapshot.cache.get(("bracket parts", stage.number, rounds, after), cut)


def _parts(
    snapshot: Snapshot, group: str, bracket: Bracket, played: Sequence[RoundInfo], rounds: int
) -> list[BracketPart]:
    main: list[Column] = []
    placings: list[Column] = []
    for depth, matches in enumerate(bracket.rounds):
        boxes = [_box(snapshot, match, played[depth] if depth < len(played) else None) for match in matches]
        for_first = [match.best_place == 1 for match in matches]
        main.append(Column(matches[0].name, list(compress(boxes, for_first))))
        placings += [
            Column(one.name, [box]) for one, box, kept in zip(matches, boxes, for_first, strict=True) if not kept
        ]
    length = len(main)
    if not bracket.linked or any(len(column.boxes) != 2 ** (length - depth - 1) for depth, column in enumerate(main)):
        return [BracketPart(group, None, main, placings)]  # Only a tree falls into parts.
    parts = []
    for start in range(0, length, rounds):
        end = min(start + rounds, length)
        count = 2 ** (length - end)
        for index in range(count):
            columns = [_share(column, index, count) for column in main[start:end]]
            title = _title(2 ** (length - start), index, count) if length > rounds else None
            parts.append(BracketPart(group, title, columns, placings if end == length else ()))
    return parts


def _share(column: Column, index: int, count: int) -> Column:
    size = len(column.boxes) // count
    return Column(column.name, column.boxes[index * size : (index + 1) * size])


def _title(teams: int, index: int, count: int) -> Message:
    if count == 1:
        return Message(_("Last %(teams)s"), teams=teams)
    if count == 2:
        return Message(_("Lower half") if index else _("Upper half"))
    return Message(_("Last %(teams)s, section %(section)s"), teams=teams, section=index + 1)


def _box(snapshot: Snapshot, match: Match, played: RoundInfo | None) -> Box:
    meeting, results = match.meeting, played.played if played else {}
    at_table = meeting is not None and meeting.table is not None
    slots = [
        Slot(
            snapshot.teams[team].in_round(played.number) if played else snapshot.teams[team],
            won=team in match.through,
            lost=meeting is not None and match.decided and team not in match.through,
            earned=results[team].earned if at_table and team in results else None,
        )
        if team
        else Slot(None, vacant=isinstance(source, Seed) or played is not None)
        for team, source in zip_longest(match.sides, match.sources)
    ]
    return Box(slots, meeting.table if meeting else None)
